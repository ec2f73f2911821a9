import uuid

from django.conf import settings
from django.db import models

from factdesk.corpus.models.collection import Collection
from factdesk.corpus.models.document import Document
from factdesk.jobs.state import PENDING, State


def random_name(upload: "Upload", name: str) -> str:
    return uuid.uuid4().hex


class Upload(models.Model):
    """A file sent through a page or the API, waiting for a worker to read it."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="uploads")
    replaces = models.ForeignKey(Document, models.CASCADE, null=True, related_name="+")
    name = models.TextField()
    file = models.FileField(upload_to=random_name)
    state = models.CharField(choices=State, default=State.QUEUED)
    progress = models.FloatField(default=0, help_text="From 0 to 1.")
    outcome = models.TextField(blank=True)
    problems = models.JSONField(default=list)
    added_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_pending(self) -> bool:
        return self.state in PENDING
