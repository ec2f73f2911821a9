from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db import transaction

from factdesk.common.text import tidy
from factdesk.corpus.indexing import drop_indexes
from factdesk.corpus.models import Collection

DOCUMENTS_PER_DELETE = 2000


def create_collection(name: str, description: str = "", *, is_demo: bool = False) -> Collection:
    collection = Collection(name=tidy(name), description=tidy(description), is_demo=is_demo)
    collection.full_clean()
    collection.save()
    return collection


def chosen_by_name(names: Sequence[str]) -> list[Collection]:
    return list(dict.fromkeys(map(Collection.objects.named, names))) or Collection.objects.searched_by_default()


def refuse_demo(collection: Collection) -> None:
    if collection.is_demo:
        raise ValidationError(f'"{collection}" is the demo, which is fiction. Put real sources in another collection.')


def refuse_empty(collections: Sequence[Collection]) -> None:
    if not collections:
        raise ValidationError("There is nothing to search. Choose a collection, or add documents to one first.")
    if not any(collection.document_count for collection in collections):
        names = " and ".join(f'"{collection}"' for collection in collections)
        raise ValidationError(f"{names} {'is' if len(collections) == 1 else 'are'} empty. Add documents first.")


def remove_collection(collection: Collection) -> None:
    """Checks that quoted it keep their quotes."""
    files = [row.file for row in collection.uploads.all()]
    with transaction.atomic():
        # In batches, because Django loads every row that it cascades to.
        while batch := list(collection.documents.values_list("pk", flat=True)[:DOCUMENTS_PER_DELETE]):
            collection.documents.filter(pk__in=batch).delete()
        Collection.objects.filter(pk=collection.pk).delete()
    drop_indexes(collection)
    for file in files:
        file.delete(save=False)
