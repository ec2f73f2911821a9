"""A document is only an identity. Its text is in versions, and is never edited."""

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse

from factdesk.accounts.models import User
from factdesk.corpus.models.collection import Collection, Trust


class Publisher(models.Model):
    name = models.CharField(unique=True)
    trust = models.CharField(choices=Trust, blank=True)

    def __str__(self) -> str:
        return self.name


class Document(models.Model):
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="documents", db_index=False)
    # A hash of where it came from: a page id, a path or an address. The same origin makes a new version.
    origin = models.UUIDField()
    # How `predicted_evidence` cites it.
    name = models.TextField()
    trust = models.CharField(choices=Trust, blank=True)
    # Out of every search, and still readable from the checks that quoted it.
    deleted = models.BooleanField(default=False)
    # Something that the index holds has changed without a new version.
    needs_indexing = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["collection", "id"]),
            models.Index(fields=["collection"], condition=models.Q(needs_indexing=True), name="documents_to_index"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["collection", "origin"], name="one_document_per_origin"),
            models.UniqueConstraint(fields=["collection", "name"], name="one_document_per_name"),
        ]

    def __str__(self) -> str:
        return self.name


class Redirect(models.Model):
    """Another title for the document that has, or will have, the name `target`."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="redirects", db_index=False)
    target = models.TextField()
    title = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "target", "title"], name="one_redirect")]

    def __str__(self) -> str:
        return self.title


class VersionQuerySet(models.QuerySet["Version"]):
    def latest_in(self, collection: Collection) -> "VersionQuerySet":
        return self.filter(document__collection=collection, is_current=True)

    def current_in(self, collection: Collection) -> "VersionQuerySet":
        return self.latest_in(collection).filter(document__deleted=False)

    def visible_to(self, person: User) -> "VersionQuerySet":
        shown = self.filter(document__collection__in=Collection.objects.visible_to(person))
        return shown.select_related("document__collection", "publisher")


class Version(models.Model):
    document = models.ForeignKey(Document, models.CASCADE, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    is_current = models.BooleanField(default=True)
    title = models.TextField()
    redirects = ArrayField(models.TextField(), default=list)
    digest = models.UUIDField(db_index=True)
    publisher = models.ForeignKey(Publisher, models.PROTECT, null=True, related_name="+", db_index=False)
    author = models.TextField(blank=True)
    published = models.DateField(null=True)
    url = models.TextField(blank=True)
    original_name = models.TextField(blank=True)
    original_sha256 = models.CharField(blank=True)
    added_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False)
    created = models.DateTimeField(auto_now_add=True)

    objects = VersionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["document", "number"], name="one_version_per_number"),
            models.UniqueConstraint(
                fields=["document"], condition=models.Q(is_current=True), name="one_current_version"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("reader", args=[self.pk])

    @property
    def trust(self) -> Trust | None:
        """The narrowest level that the desk has set."""
        level = self.document.trust or (self.publisher and self.publisher.trust) or self.document.collection.trust
        return Trust(level) if level else None
