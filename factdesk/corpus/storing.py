"""Writing drafts to PostgreSQL, a batch to a transaction."""

import json
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from itertools import chain, count
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from factdesk.accounts.models import User
from factdesk.common.bulk import copy_objects, copy_rows
from factdesk.common.text import tidy
from factdesk.corpus.keeping import keep
from factdesk.corpus.models import Collection, Document, Image, Publisher, Redirect, Sentence, Version
from factdesk.corpus.readers.drafts import MAX_TITLE, Alias, Draft, Picture, fingerprint

Change = tuple[Draft, Version]


class Outcome(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "already there"


def locked(collection: Collection) -> Collection:
    """One writer to a collection, so that version ids commit in order and an index can follow them."""
    return Collection.objects.select_for_update(no_key=True).get(pk=collection.pk, removed=False)


@transaction.atomic
def store(collection: Collection, drafts: Sequence[Draft], by: User | None) -> Counter[Outcome]:
    collection = locked(collection)
    changed = changes(collection, drafts)
    new = [version.document for _, version in changed if version.number == 1]
    replaced = [version.document_id for _, version in changed if version.number > 1]

    name_documents(collection, new)
    copy_objects(Document, new)
    for _, version in changed:
        version.document_id = version.document_id or version.document.pk
    restored = Document.objects.filter(pk__in=replaced, deleted=True).update(deleted=False)
    Version.objects.filter(document__in=replaced, is_current=True).update(is_current=False)
    describe(changed, by)
    copy_objects(Version, [version for _, version in changed])
    copy_sentences(changed)
    keep_files(collection, changed)
    if changed:
        collection.document_count += len(new) + restored
        collection.last_version, collection.changed = changed[-1][1].pk, timezone.now()
        collection.save(update_fields=["document_count", "last_version", "changed"])
    added = len(new) + restored
    return Counter(dict(zip(Outcome, [added, len(changed) - added, len(drafts) - len(changed)], strict=True)))


def changes(collection: Collection, drafts: Sequence[Draft]) -> list[Change]:
    """An unsaved version for each draft that says something new."""
    digests = [digest_of(draft) for draft in drafts]
    latest = Version.objects.latest_in(collection).filter(document__origin__in=[draft.origin for draft in drafts])
    known = {version.document.origin: version for version in latest.select_related("document")}
    # A folder that was moved, or a file sent twice, has a new origin and nothing new to say.
    same = list(Version.objects.latest_in(collection).filter(digest__in=digests).select_related("document"))
    held = {version.digest for version in same if not version.document.deleted}
    deleted = {v.digest: v for v in same if v.digest not in held and v.document.origin not in known}
    changed = []
    for draft, digest in zip(drafts, digests, strict=True):
        version = Version(number=1, title=draft.title, redirects=list(draft.redirects), digest=digest)
        if last := known.get(draft.origin) or deleted.pop(digest, None):
            version.document_id, version.number = last.document_id, last.number + 1
            # What the desk filled in by hand carries over, unless the new file says otherwise.
            version.publisher_id, version.author = last.publisher_id, last.author
            if digest != last.digest or last.document.deleted:
                held.add(digest)
                changed.append((draft, version))
        elif digest not in held:
            held.add(digest)
            version.document = Document(collection=collection, origin=draft.origin, name=draft.name)
            changed.append((draft, version))
    return changed


def digest_of(draft: Draft) -> UUID:
    """A web page's images come and go with its adverts and its server's mood, so only a file's count."""
    lines = [(line.number, line.text, line.place) for line in draft.lines]
    pictures = [] if draft.url and lines else [picture.blob.sha256 for picture in draft.pictures]
    return fingerprint([draft.title, draft.redirects, lines, *pictures])


def name_documents(collection: Collection, documents: Sequence[Document]) -> None:
    """Two files called minutes.txt are two documents, and a citation has to tell them apart."""
    names = collection.documents.values_list("name", flat=True)
    taken = set(names.filter(name__in=[document.name for document in documents]))
    for document in documents:
        if document.name in taken:
            # From the size of the collection for the hundredth copy, which would take a hundred tries from 2.
            numbers = chain(range(2, 5), count(collection.document_count + len(taken) + 5))
            numbered = (f"{document.name} ({n})" for n in numbers)
            document.name = next(n for n in numbered if n not in taken and not names.filter(name=n).exists())
        taken.add(document.name)


def publisher_named(name: str) -> Publisher | None:
    name = tidy(name)[:MAX_TITLE]
    return Publisher.objects.get_or_create(name=name)[0] if name else None


def describe(changed: Sequence[Change], by: User | None) -> None:
    publishers = {name: publisher_named(name) for name in sorted({draft.publisher for draft, _ in changed})}
    for draft, version in changed:
        version.added_by, version.published = by, draft.published
        version.author = tidy(draft.author)[:MAX_TITLE] or version.author
        # It becomes a link, so it must be nothing but a web address.
        version.url = tidy(draft.url) if draft.url.lower().startswith(("http://", "https://")) else ""
        if publisher := publishers[draft.publisher]:
            version.publisher = publisher
        if draft.original:
            version.original_name, version.original_sha256 = tidy(draft.original.name), draft.original.sha256


def copy_sentences(changed: Sequence[Change]) -> None:
    rows = (
        (version.pk, number, text, place, style.value, json.dumps(links) if links else None)
        for draft, version in changed
        for number, text, style, place, links in draft.lines
    )
    copy_rows(Sentence, ["version_id", "line", "text", "place", "style", "links"], rows)


def keep_files(collection: Collection, changed: Sequence[Change]) -> None:
    pictures = [(version, picture) for draft, version in changed for picture in draft.pictures]
    keep(collection, [*(draft.original for draft, _ in changed if draft.original), *(p.blob for _, p in pictures)])
    Image.objects.bulk_create(
        Image(
            version=version, name=blob.name, sha256=blob.sha256, **dict(zip(Picture._fields[1:], details, strict=True))
        )
        for version, (blob, *details) in pictures
    )


@transaction.atomic
def store_aliases(collection: Collection, aliases: Sequence[Alias]) -> None:
    locked(collection)
    fitting = {alias for alias in aliases if len(alias.title) <= MAX_TITLE >= len(alias.target)}
    known = collection.redirects.filter(target__in={alias.target for alias in fitting})
    new = fitting - set(known.values_list("title", "target"))
    Redirect.objects.bulk_create(Redirect(collection=collection, title=title, target=target) for title, target in new)
    collection.documents.filter(name__in={alias.target for alias in new}).update(needs_indexing=True)
