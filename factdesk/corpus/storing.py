"""Writing drafts to PostgreSQL, a batch to a transaction."""

import json
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from itertools import count

from django.db import connection, transaction
from django.db.models import F

from factdesk.accounts.models import User
from factdesk.corpus.models import Collection, Document, Sentence, Version
from factdesk.corpus.readers.drafts import Draft, fingerprint


class Outcome(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "already there"


@transaction.atomic
def store(collection: Collection, drafts: Sequence[Draft], by: User | None) -> Counter[Outcome]:
    # One writer to a collection, so that version ids commit in order and an index can follow them.
    Collection.objects.select_for_update(no_key=True).get(pk=collection.pk)
    changed = changes(collection, drafts)
    new = [(draft, version) for draft, version in changed if version.number == 1]
    replaced = [version.document_id for _, version in changed if version.number > 1]

    name_documents(collection, [version.document for _, version in new])
    Document.objects.bulk_create(version.document for _, version in new)
    Version.objects.filter(document__in=replaced, is_current=True).update(is_current=False)
    for _, version in changed:
        version.added_by = by
    Version.objects.bulk_create(version for _, version in changed)
    copy_sentences(changed)
    if changed:
        Collection.objects.filter(pk=collection.pk).update(
            document_count=F("document_count") + len(new), last_version=changed[-1][1].pk
        )
    unchanged = len(drafts) - len(changed)
    return Counter({Outcome.ADDED: len(new), Outcome.UPDATED: len(replaced), Outcome.UNCHANGED: unchanged})


def changes(collection: Collection, drafts: Sequence[Draft]) -> list[tuple[Draft, Version]]:
    """An unsaved version for each draft that says something new."""
    origins = [draft.origin for draft in drafts]
    digests = [fingerprint([draft.title, draft.redirects, draft.lines]) for draft in drafts]
    current = Version.objects.current_in(collection)
    known = {
        origin: (document, number, digest)
        for origin, document, number, digest in current.filter(document__origin__in=origins).values_list(
            "document__origin", "document", "number", "digest"
        )
    }
    # A folder that was moved, or a file sent twice, has a new origin and nothing new to say.
    held = set(current.filter(digest__in=digests).values_list("digest", flat=True))
    changed = []
    for draft, origin, digest in zip(drafts, origins, digests, strict=True):
        version = Version(number=1, title=draft.title, redirects=list(draft.redirects), digest=digest)
        if origin in known:
            version.document_id, number, last_digest = known[origin]
            version.number = number + 1
            if digest != last_digest:
                changed.append((draft, version))
        elif digest not in held:
            held.add(digest)
            version.document = Document(collection=collection, origin=origin, name=draft.name)
            changed.append((draft, version))
    return changed


def name_documents(collection: Collection, documents: Sequence[Document]) -> None:
    """Two files called minutes.txt are two documents, and a citation has to tell them apart."""
    names = collection.documents.values_list("name", flat=True)
    taken = set(names.filter(name__in=[document.name for document in documents]))
    for document in documents:
        if document.name in taken:
            numbered = (f"{document.name} ({n})" for n in count(2))
            document.name = next(n for n in numbered if n not in taken and not names.filter(name=n).exists())
        taken.add(document.name)


def copy_sentences(changed: Sequence[tuple[Draft, Version]]) -> None:
    statement = f"COPY {Sentence._meta.db_table} (version_id, line, text, style, links) FROM STDIN"
    with connection.cursor() as cursor, connection.wrap_database_errors, cursor.copy(statement) as copy:
        for draft, version in changed:
            for line in draft.lines:
                links = json.dumps(line.links) if line.links else None
                copy.write_row((version.pk, line.number, line.text, line.style.value, links))
