from django.db import models

from factdesk.checks.models.claim import Evidence
from factdesk.checks.models.run import Run
from factdesk.checks.wording import LABEL_CHOICES
from factdesk.jobs.state import PENDING, State


class Summary(models.Model):
    """A run's evidence in about a hundred words. It is written again whenever a person's choice of evidence changes."""

    run = models.OneToOneField(Run, models.CASCADE, related_name="summary")
    state = models.CharField(choices=State, default=State.QUEUED)
    error = models.TextField(blank=True)
    # Counts the requests, so that a job which a newer one has overtaken stores nothing.
    revision = models.PositiveIntegerField(default=0)
    paragraphs = models.JSONField(default=list, help_text="Each has a `stance`, a `lead_in`, and `sentences`.")
    unknown = models.TextField(blank=True, help_text="What the passages leave open.")
    ruling = models.CharField(choices=LABEL_CHOICES, blank=True, help_text="The label that its draft proposes.")
    citations = models.JSONField(default=list, help_text="Evidence ids. A sentence's `cites` count these from 1.")
    evidence = models.ManyToManyField(Evidence, related_name="summaries")
    writer = models.CharField(blank=True, help_text="The trained model that wrote any of it.")

    def __str__(self) -> str:
        return f"Summary of run {self.run_id} ({self.state})"

    @property
    def is_pending(self) -> bool:
        return self.state in PENDING

    def cited(self) -> list[Evidence]:
        quotes = self.evidence.select_related("sentence__version__document").in_bulk()
        return [quotes[pk] for pk in self.citations]
