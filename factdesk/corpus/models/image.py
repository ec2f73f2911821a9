"""An image in a document, and what was derived from it. All of that is in these rows, and goes with them."""

from datetime import date

from django.contrib.postgres.indexes import GinIndex
from django.contrib.postgres.search import SearchVectorField
from django.db import models
from django.urls import reverse
from django.utils import timezone

from factdesk.accounts.models import User
from factdesk.common.model_specs import picture_models
from factdesk.corpus.models.collection import Collection
from factdesk.corpus.models.document import Version
from factdesk.corpus.models.sentence import Sentence


class ImageQuerySet(models.QuerySet["Image"]):
    def visible_to(self, person: User) -> "ImageQuerySet":
        return self.filter(version__document__collection__in=Collection.objects.visible_to(person)).for_listing()

    def for_listing(self) -> "ImageQuerySet":
        bulky = (f"analysis__{name}" for name in ("preview", "vector", "wording", "clip", "words"))
        return self.select_related("version__document__collection", "version__publisher", "analysis").defer(*bulky)

    def current_in(self, collections: "list[Collection] | models.QuerySet[Collection]") -> "ImageQuerySet":
        return self.filter(
            version__document__collection__in=collections, version__is_current=True, version__document__deleted=False
        )

    def waiting(self) -> "ImageQuerySet":
        """Not yet read, or not by the models that are now set."""
        return self.filter(error="", version__document__deleted=False).exclude(analysis__made_by=picture_models())


class Image(models.Model):
    version = models.ForeignKey(Version, models.CASCADE, related_name="images")
    name = models.CharField()
    sha256 = models.CharField()
    frame = models.PositiveSmallIntegerField(default=0, help_text="Its page in a TIFF, from 0.")
    caption = models.TextField(blank=True)
    nearby = models.TextField(blank=True, help_text="The text before and after it.")
    place = models.CharField(blank=True)
    is_whole = models.BooleanField(default=False, help_text="The document is this image, and nothing else.")
    is_claim = models.BooleanField(default=False, help_text="It is what is being checked, so it is never evidence.")
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True, help_text="Why it could not be read.")

    objects = ImageQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.caption or self.version.title

    def get_absolute_url(self) -> str:
        return reverse("image", args=[self.pk])

    @property
    def is_waiting(self) -> bool:
        return not (self.error or self.version.document.deleted or hasattr(self, "analysis"))

    @property
    def known_since(self) -> date:
        """Not by its EXIF, which anyone can set."""
        return self.version.published or timezone.localdate(self.version.created)

    @property
    def sentences(self) -> "models.QuerySet[Sentence]":
        return Sentence.objects.filter(version=self.version_id, image=self).order_by("line")


class Analysis(models.Model):
    image = models.OneToOneField(Image, models.CASCADE, related_name="analysis")
    made_by = models.CharField(help_text="A digest of the models' names.")
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    lines = models.JSONField(help_text="All that OCR read: pairs of a line's text and its outline.")
    statements = models.JSONField(help_text="For a claim's screenshot, its sentences: the most prominent first.")
    labels = models.JSONField(help_text="Pairs of an object's names and its chance.")
    taken_on = models.DateField(null=True)
    taken_at = models.TimeField(null=True, help_text="By the camera's clock.")
    camera = models.TextField(blank=True)
    latitude = models.FloatField(null=True)
    longitude = models.FloatField(null=True)
    preview = models.BinaryField(help_text="A small JPEG with no metadata.")
    phash = models.BigIntegerField()
    vector = models.BinaryField(help_text="The visual embedding. Like the next two, it is fp16.")
    wording = models.BinaryField()
    clip = models.BinaryField(null=True)
    words = SearchVectorField(null=True)

    class Meta:
        indexes = [GinIndex(fields=["words"], name="images_by_words")]

    def __str__(self) -> str:
        return f"Analysis of image {self.image_id}"

    @property
    def objects_seen(self) -> list[str]:
        return list(dict.fromkeys(names.partition(",")[0] for names, _ in self.labels))

    @property
    def hex_hash(self) -> str:
        return f"{self.phash % 2**64:016x}"


class Copy(models.Model):
    """`other` is a copy of `of`, or the other way round; there is a row for each direction.

    Rows cross collections, so they are shown only through `images.sightings`.
    """

    of = models.ForeignKey(Analysis, models.CASCADE, related_name="copies", db_index=False)
    other = models.ForeignKey(Analysis, models.CASCADE, related_name="+")
    shows_more = models.BooleanField(help_text="The other has parts that this one lacks.")
    shows_less = models.BooleanField()
    mirrored = models.BooleanField()
    other_text = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["of", "other"], name="one_copy_per_pair")]

    def __str__(self) -> str:
        return f"{self.of_id} and {self.other_id}"


class Phrase(models.Model):
    """A search on its way to a worker's CLIP model, and back. Its text is erased once it has a vector."""

    digest = models.UUIDField(unique=True)
    text = models.TextField(blank=True)
    vector = models.BinaryField(null=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.digest)
