import uuid

from django.db import models

from factdesk.annotation.models.project import Project
from factdesk.jobs.state import PENDING, State


def random_name(upload: "Upload", name: str) -> str:
    return uuid.uuid4().hex


class Upload(models.Model):
    """A file of claims, which a worker imports and then deletes."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="uploads")
    name = models.TextField()
    file = models.FileField(upload_to=random_name, blank=True)
    relabel = models.BooleanField(default=False)
    state = models.CharField(choices=State, default=State.QUEUED)
    outcome = models.TextField(blank=True, help_text="So far, while it runs.")
    problems = models.JSONField(default=list)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_pending(self) -> bool:
        return self.state in PENDING
