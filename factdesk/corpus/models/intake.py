import uuid

from django.conf import settings
from django.db import models

from factdesk.accounts.models import User
from factdesk.corpus.models.collection import Collection
from factdesk.corpus.models.document import Document
from factdesk.jobs.state import PENDING, State


def random_name(intake: "Intake", name: str) -> str:
    return uuid.uuid4().hex


class IntakeQuerySet(models.QuerySet["Intake"]):
    def visible_to(self, person: User) -> "IntakeQuerySet":
        return self.filter(collection__in=Collection.objects.visible_to(person))


class Intake(models.Model):
    """Something on its way into a collection, which a worker reads, fetches or searches for."""

    class Kind(models.TextChoices):
        FILE = "file"
        TEXT = "text"
        PAGE = "page"
        SEARCH = "search"

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="intakes")
    kind = models.CharField(choices=Kind)
    name = models.TextField(help_text="The file's name, the text's title, the page's address or the service's label.")
    file = models.FileField(upload_to=random_name, blank=True)
    replaces = models.ForeignKey(Document, models.CASCADE, null=True, related_name="+")
    service = models.CharField(blank=True)
    query = models.TextField(blank=True, help_text="What the search was for.")
    automatic = models.BooleanField(default=False)
    state = models.CharField(choices=State, default=State.QUEUED)
    progress = models.FloatField(default=0, help_text="From 0 to 1.")
    outcome = models.TextField(blank=True)
    problems = models.JSONField(default=list)
    added_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    objects = IntakeQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_pending(self) -> bool:
        return self.state in PENDING
