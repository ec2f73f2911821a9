"""Describing, deleting and purging a document."""

from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from factdesk.common.text import tidy
from factdesk.corpus.indexing import refresh_if_idle, update_index
from factdesk.corpus.keeping import discard
from factdesk.corpus.models import Analysis, Collection, Document, Image, Version
from factdesk.corpus.storing import locked, publisher_named
from factdesk.corpus.upkeep import catch_up_soon
from factdesk.jobs.state import PENDING

# A larger collection is left to a worker.
QUICK_REBUILD = 5000


def details_of(version: Version) -> dict[str, Any]:
    publisher = version.publisher
    return {
        "publisher": publisher.name if publisher else "",
        "author": version.author,
        "published": version.published,
        "trust": version.document.trust,
    }


def describe_version(
    version: Version, publisher: str, author: str, published: date | None, trust: str, for_publisher: bool = False
) -> None:
    """With `for_publisher`, the trust level is for everything from this publisher that has none of its own."""
    document = version.document
    with transaction.atomic():
        collection = locked(document.collection)
        version.publisher, version.author, version.published = publisher_named(publisher), tidy(author), published
        if for_publisher:
            if not version.publisher:
                raise ValidationError("Name the publisher that the trust level is for.")
            version.publisher.trust, trust = trust, ""
            version.publisher.save()
        version.save(update_fields=["publisher", "author", "published"])
        document.trust = trust
        Document.objects.filter(pk=document.pk).update(trust=trust, needs_indexing=True)
        touch(collection)
    show_changes(collection)


def delete_document(document: Document) -> None:
    """It leaves every search. Checks that quoted it can still open it, and its images, but nothing derived stays."""
    with transaction.atomic():
        collection = locked(document.collection)
        live = Document.objects.filter(pk=document.pk, deleted=False)
        collection.document_count -= live.update(deleted=True, needs_indexing=True)
        Analysis.objects.filter(image__version__document=document).delete()
        touch(collection)
    show_changes(collection)


def show_changes(collection: Collection) -> None:
    """At once, unless the index is in the middle of a long build: someone is waiting for this page."""
    if not refresh_if_idle(collection):
        catch_up_soon()


def touch(collection: Collection) -> None:
    collection.changed = timezone.now()
    collection.save(update_fields=["document_count", "changed"])


@transaction.atomic
def erase_document(document: Document) -> None:
    """Every version, its original and its images. `checks.purging` adds the quotes."""
    collection = locked(document.collection)
    images = Image.objects.filter(version__document__collection=collection)
    originals = set(document.versions.values_list("original_sha256", flat=True))
    pictures = set(images.filter(version__document=document).values_list("sha256", flat=True))
    names = {document.name}.union(*document.versions.values_list("original_name", "url", "title"))
    collection.document_count -= collection.documents.filter(pk=document.pk, deleted=False).count()
    touch(collection)
    # An index only marks what is removed from it, and would keep the words until its next merge.
    Collection.objects.filter(pk=collection.pk).update(needs_rebuilding=True)
    catch_up_soon()
    document.delete()
    collection.redirects.filter(target=document.name).delete()
    collection.intakes.filter(name__in=names).exclude(state__in=PENDING).delete()
    # An image file is its own original, and another document may show the same one.
    shared = set(images.filter(sha256__in=pictures).values_list("sha256", flat=True))
    # Before the commit: if that fails the purge can be tried again, whereas a file left behind would go unnoticed.
    discard(collection, (originals | pictures) - shared)
    if collection.document_count <= QUICK_REBUILD:
        transaction.on_commit(lambda: update_index(collection))
