"""A document is only an identity. Its text is in versions, which are never edited."""

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse

from factdesk.corpus.models.collection import Collection
from factdesk.corpus.readers.drafts import Style
from ml import pages


class Document(models.Model):
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="documents", db_index=False)
    # A hash of where it came from: a page id or a file's path. The same origin makes a new version.
    origin = models.UUIDField()
    # How `predicted_evidence` cites it.
    name = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["collection", "id"])]
        constraints = [
            models.UniqueConstraint(fields=["collection", "origin"], name="one_document_per_origin"),
            models.UniqueConstraint(fields=["collection", "name"], name="one_document_per_name"),
        ]

    def __str__(self) -> str:
        return self.name


class VersionQuerySet(models.QuerySet["Version"]):
    def current_in(self, collection: Collection) -> "VersionQuerySet":
        return self.filter(document__collection=collection, is_current=True)


class Version(models.Model):
    document = models.ForeignKey(Document, models.CASCADE, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    is_current = models.BooleanField(default=True)
    title = models.TextField()
    redirects = ArrayField(models.TextField(), default=list)
    digest = models.UUIDField(db_index=True)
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


class SentenceQuerySet(models.QuerySet["Sentence"]):
    def matching(self, found: list[pages.Sentence]) -> dict[tuple[int, int], "Sentence"]:
        """The rows behind sentences from an index, by version and line. A removed one is left out."""
        wanted = models.Q(pk__in=[])
        for sentence in found:
            wanted |= models.Q(version=sentence.page, line=sentence.line)
        rows = self.filter(wanted).select_related("version__document__collection")
        return {(row.version_id, row.line): row for row in rows}


class Sentence(models.Model):
    version = models.ForeignKey(Version, models.CASCADE, related_name="sentences", db_index=False)
    # As numbered in the source. FEVER's files leave gaps, and gold evidence depends on them.
    line = models.PositiveIntegerField()
    text = models.TextField()
    style = models.CharField(choices=[(style.value, style.name) for style in Style], blank=True)
    links = models.JSONField(null=True)

    objects = SentenceQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["version", "line"], name="one_sentence_per_line")]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return f"{reverse('reader', args=[self.version_id])}?line={self.line}#cited"

    def as_value(self) -> pages.Sentence:
        return pages.Sentence(self.version_id, self.version.document.name, self.version.title, self.line, self.text)

    def neighbours(self, each_side: int = 2) -> list["Sentence"]:
        """This sentence among those around it, in reading order."""
        others = Sentence.objects.filter(version=self.version_id)
        before = others.filter(line__lt=self.line).order_by("-line")[:each_side]
        return [*reversed(before), self, *others.filter(line__gt=self.line).order_by("line")[:each_side]]
