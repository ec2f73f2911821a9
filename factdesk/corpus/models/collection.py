import uuid
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse

from factdesk.common.text import tidy


class CollectionQuerySet(models.QuerySet["Collection"]):
    def searched_by_default(self) -> list["Collection"]:
        """Every real collection that has documents. The demo is fiction, so it stands in only for none."""
        filled: list[Collection] = list(self.filter(document_count__gt=0))
        return [collection for collection in filled if not collection.is_demo] or filled

    def named(self, name: str) -> "Collection":
        if found := self.filter(name__iexact=tidy(name)).first():
            return found
        known = ", ".join(self.values_list("name", flat=True)) or "none yet"
        raise ValidationError(f'There is no collection named "{tidy(name)}". There are: {known}.')


class Collection(models.Model):
    name = models.CharField(max_length=100)
    description = models.CharField(max_length=300, blank=True)
    is_demo = models.BooleanField(default=False, editable=False)
    created = models.DateTimeField(auto_now_add=True)
    # Names the index folder. An id would do, but a new database reuses ids and would find old indexes.
    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    # Kept by `storing`, so that no page or check has to count millions of rows.
    document_count = models.PositiveBigIntegerField(default=0, editable=False)
    last_version = models.BigIntegerField(default=0, editable=False)

    objects = CollectionQuerySet.as_manager()

    class Meta:
        ordering = ["is_demo", Lower("name")]
        constraints = [
            models.UniqueConstraint(
                Lower("name"), name="one_collection_per_name", violation_error_message="That name is taken."
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("collection", args=[self.pk])

    @property
    def index_folder(self) -> Path:
        return settings.INDEXES / self.uid.hex
