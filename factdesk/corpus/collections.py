"""Making, restricting and removing collections."""

import shutil
from collections.abc import Iterable, Sequence
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.template.defaultfilters import pluralize

from factdesk.accounts.models import User
from factdesk.common.text import tidy
from factdesk.corpus.indexing import drop_indexes
from factdesk.corpus.models import Collection
from factdesk.corpus.storing import locked

DOCUMENTS_PER_DELETE = 2000


@transaction.atomic
def create_collection(name: str, by: User | None = None, **details: Any) -> Collection:
    return saved(Collection(created_by=by), by, name=name, **details)


@transaction.atomic
def update_collection(collection: Collection, by: User, *, hide_claims: bool = False, **changes: Any) -> Collection:
    collection = locked(collection)
    if not may_manage(collection, by):
        raise PermissionDenied("Only whoever made this, or an editor, may change who sees it.")
    before = claims_shut_out(collection)
    saved(collection, by, **changes)
    if collection.for_one_claim and shuts_out(collection, collection.created_by):
        raise ValidationError(f"This would hide the claim from {collection.created_by}, who entered it.")
    if (hidden := claims_shut_out(collection) - before) > 0 and not hide_claims:
        raise ValidationError(
            f"This would hide {hidden:,} claim{pluralize(hidden)} that quote{pluralize(hidden, 's,')} it from whoever "
            f"entered {pluralize(hidden, 'it,them')}. Add those people, or confirm that you mean to."
        )
    return collection


def shuts_out(collection: Collection, person: User | None) -> bool:
    return bool(person and person.is_active and collection.restricted and not collection.readers.contains(person))


def claims_shut_out(collection: Collection) -> int:
    authors = collection.drawn_on_by.filter(created_by__isnull=False)
    return authors.exclude(created_by__in=collection.readers.all()).count() if collection.restricted else 0


def may_manage(collection: Collection, person: User) -> bool:
    return person.is_editor or collection.created_by_id == person.pk


def saved(collection: Collection, by: User | None, readers: Iterable[User] | None = None, **fields: Any) -> Collection:
    for name, value in fields.items():
        setattr(collection, name, tidy(value) if isinstance(value, str) else value)
    if readers and not collection.restricted:
        # Ticking names and forgetting the switch would leave it open to all.
        raise ValidationError("People are named, but it is not restricted to them. Restrict it, or name nobody.")
    collection.full_clean()
    collection.save()
    if readers is not None or not collection.restricted:
        collection.readers.set(readers or [])
    if collection.restricted and by:
        # So that nobody locks themselves out, or leaves it with no reader.
        collection.readers.add(by)
    return collection


def named_or_new(name: str) -> Collection:
    return Collection.objects.shared().filter(name__iexact=tidy(name)).first() or create_collection(name)


def chosen_by_name(names: Sequence[str], person: User | None = None) -> list[Collection]:
    """With no person, for a command: whoever can run one can read the data folder anyway."""
    offered = Collection.objects.offered_to(person) if person else Collection.objects.shared()
    return list(dict.fromkeys(map(offered.named, names))) or offered.searched_by_default()


def refuse_demo(collection: Collection) -> None:
    if collection.is_demo:
        raise ValidationError(f'"{collection}" is the demo, which is fiction. Put real sources in another collection.')


def refuse_empty(collections: Sequence[Collection]) -> None:
    if not collections:
        raise ValidationError("There is nothing to search. Choose a collection, or add sources first.")
    if not any(collection.document_count for collection in collections):
        names = " and ".join(f'"{collection}"' for collection in collections)
        raise ValidationError(f"{names} {'is' if len(collections) == 1 else 'are'} empty. Add documents first.")


def remove_collection(collection: Collection) -> None:
    """Checks that quoted it keep their quotes, and its restriction."""
    with transaction.atomic():
        locked(collection)
        if collection.projects.exists():
            raise ValidationError(f'An annotation project rests on "{collection}". An admin must delete that first.')
        uploads = [intake.file for intake in collection.intakes.exclude(file="")]
        collection.intakes.all().delete()
        collection.redirects.all().delete()
        # In batches, because Django loads every row that it cascades to.
        while batch := list(collection.documents.values_list("pk", flat=True)[:DOCUMENTS_PER_DELETE]):
            collection.documents.filter(pk__in=batch).delete()
        Collection.objects.filter(pk=collection.pk).update(removed=True, document_count=0, last_version=0)

    def clear_disk() -> None:
        drop_indexes(collection)
        shutil.rmtree(collection.files_folder, ignore_errors=True)
        for upload in uploads:
            upload.storage.delete(upload.name)

    transaction.on_commit(clear_disk)
