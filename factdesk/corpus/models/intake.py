from django.conf import settings
from django.db import models

from factdesk.accounts.models import User
from factdesk.corpus.models.collection import Collection
from factdesk.corpus.models.document import Document
from factdesk.jobs.arrivals import Arrival


class IntakeQuerySet(models.QuerySet["Intake"]):
    def visible_to(self, person: User) -> "IntakeQuerySet":
        return self.filter(collection__in=Collection.objects.visible_to(person))


class Intake(Arrival):
    """Something on its way into a collection, which a worker reads, fetches or searches for."""

    class Kind(models.TextChoices):
        FILE = "file"
        TEXT = "text"
        PAGE = "page"
        SEARCH = "search"

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="intakes")
    kind = models.CharField(choices=Kind)
    name = models.TextField(help_text="The file's name, the text's title, the page's address or the service's label.")
    replaces = models.ForeignKey(Document, models.CASCADE, null=True, related_name="+")
    service = models.CharField(blank=True)
    query = models.TextField(blank=True, help_text="What the search was for.")
    automatic = models.BooleanField(default=False)
    progress = models.FloatField(default=0, help_text="From 0 to 1.")
    added_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")

    objects = IntakeQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name
