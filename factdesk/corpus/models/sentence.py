from django.db import models
from django.urls import reverse

from factdesk.accounts.models import User
from factdesk.corpus.models.collection import Collection
from factdesk.corpus.models.document import Version
from factdesk.corpus.readers.drafts import Style
from ml import pages


class SentenceQuerySet(models.QuerySet["Sentence"]):
    def visible_to(self, person: User) -> "SentenceQuerySet":
        return self.filter(version__document__collection__in=Collection.objects.visible_to(person))

    def matching(self, found: list[pages.Sentence]) -> dict[tuple[int, int], "Sentence"]:
        """The rows behind sentences from an index, by version and line. A deleted one is left out."""
        wanted = models.Q(pk__in=[])
        for sentence in found:
            wanted |= models.Q(version=sentence.page, line=sentence.line)
        rows = self.filter(wanted, version__document__deleted=False)
        return {
            (row.version_id, row.line): row
            for row in rows.select_related("version__document__collection", "version__publisher")
        }


class Sentence(models.Model):
    version = models.ForeignKey(Version, models.CASCADE, related_name="sentences", db_index=False)
    # As numbered in the source. FEVER's files leave gaps, and gold evidence depends on them.
    line = models.PositiveIntegerField()
    text = models.TextField()
    place = models.CharField(blank=True, help_text="Its page, row or time, if the source has those.")
    style = models.CharField(choices=[(style.value, style.name) for style in Style], blank=True)
    links = models.JSONField(null=True)
    # Both go with their version. A constraint or an index here would slow every import of text.
    image = models.ForeignKey(
        "Image", models.DO_NOTHING, null=True, related_name="+", db_index=False, db_constraint=False
    )
    region = models.JSONField(null=True, help_text="Outlines in its image: corners, as shares of its width and height.")

    objects = SentenceQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["version", "line"], name="one_sentence_per_line")]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        page = reverse("image", args=[self.image_id]) if self.image_id else reverse("reader", args=[self.version_id])
        return f"{page}?line={self.line}#cited"

    def as_value(self) -> pages.Sentence:
        return pages.Sentence(self.version_id, self.version.document.name, self.version.title, self.line, self.text)

    def neighbours(self, each_side: int = 2) -> list["Sentence"]:
        """This sentence among those around it, in reading order."""
        others = Sentence.objects.filter(version=self.version_id, image=self.image_id)
        before = others.filter(line__lt=self.line).order_by("-line")[:each_side]
        return [*reversed(before), self, *others.filter(line__gt=self.line).order_by("line")[:each_side]]
