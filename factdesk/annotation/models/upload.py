from django.db import models

from factdesk.annotation.models.project import Project
from factdesk.jobs.arrivals import Arrival


class Upload(Arrival):
    """A file of claims."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="uploads")
    name = models.TextField()
    relabel = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name
