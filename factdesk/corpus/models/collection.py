import uuid
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse

from factdesk.accounts.models import User
from factdesk.common.text import tidy


class Trust(models.TextChoices):
    TRUSTED = "trusted", "Trusted"
    CAUTION = "caution", "Use with care"
    UNRELIABLE = "unreliable", "Unreliable"


class CollectionQuerySet(models.QuerySet["Collection"]):
    def visible_to(self, person: User) -> "CollectionQuerySet":
        """The one rule of restriction. Documents, claims and files are all shown or hidden through it."""
        closed = Collection.objects.filter(restricted=True).exclude(readers=person)
        return self.exclude(pk__in=closed).exclude(draws_on__in=closed)

    def restricting(self, collection: int | models.OuterRef) -> "CollectionQuerySet":
        """Whichever are restricted, of that collection and those that it draws on."""
        return self.filter(models.Q(pk=collection) | models.Q(drawn_on_by=collection), restricted=True)

    def shared(self) -> "CollectionQuerySet":
        return self.filter(for_one_claim=False, removed=False)

    def offered_to(self, person: User) -> "CollectionQuerySet":
        return self.shared().visible_to(person)

    def searched_by_default(self) -> list["Collection"]:
        """Every open collection that has documents. The demo is fiction, so it stands in only for none."""
        filled: list[Collection] = list(self.shared().filter(restricted=False, document_count__gt=0))
        return [collection for collection in filled if not collection.is_demo] or filled

    def named(self, name: str) -> "Collection":
        if found := self.shared().filter(name__iexact=tidy(name)).first():
            return found
        known = ", ".join(self.shared().values_list("name", flat=True)) or "none yet"
        raise ValidationError(f'There is no collection named "{tidy(name)}". There are: {known}.')


class Collection(models.Model):
    """Documents that are searched together: the desk's, or those attached to one claim."""

    name = models.CharField(max_length=100)
    description = models.CharField(max_length=300, blank=True)
    trust = models.CharField(choices=Trust, blank=True, help_text="For documents that have no level of their own.")
    is_demo = models.BooleanField(default=False, editable=False)
    for_one_claim = models.BooleanField(default=False, editable=False)
    restricted = models.BooleanField(default=False)
    readers = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+", blank=True)
    # For a claim's own collection: those that it has quoted, or searched while they were restricted.
    # It inherits their restrictions.
    draws_on = models.ManyToManyField("self", symmetrical=False, related_name="drawn_on_by", editable=False)
    # The row outlives its documents, because claims that quoted them must stay restricted.
    removed = models.BooleanField(default=False, editable=False)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    # Names its folders. An id would do, but a new database reuses ids and would find old indexes.
    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    # Kept by `storing`, so that no page or check has to count millions of rows.
    document_count = models.PositiveBigIntegerField(default=0, editable=False)
    last_version = models.BigIntegerField(default=0, editable=False)
    needs_rebuilding = models.BooleanField(default=False, editable=False)
    changed = models.DateTimeField(null=True, editable=False, db_index=True)

    objects = CollectionQuerySet.as_manager()

    class Meta:
        ordering = ["is_demo", Lower("name")]
        indexes = [models.Index(fields=["id"], condition=models.Q(restricted=True), name="restricted_collections")]
        constraints = [
            models.UniqueConstraint(
                Lower("name"),
                condition=models.Q(for_one_claim=False, removed=False),
                name="one_collection_per_name",
                violation_error_message="That name is taken.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("attachments" if self.for_one_claim else "collection", args=[self.pk])

    @property
    def index_folder(self) -> Path:
        return settings.INDEXES / self.uid.hex

    @property
    def files_folder(self) -> Path:
        return settings.FILES / self.uid.hex
