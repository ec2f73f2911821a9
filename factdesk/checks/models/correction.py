from django.conf import settings
from django.db import models

from factdesk.checks.models.claim import Claim, Evidence
from factdesk.checks.wording import LABEL_CHOICES
from factdesk.jobs.state import PENDING, State


class Outcome(models.TextChoices):
    ACCEPTED = "accepted"
    EDITED = "edited"
    REJECTED = "rejected"


class Correction(models.Model):
    """What a person made of the suggested corrections. A change of mind is another row."""

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="corrections")
    claim_text = models.TextField(help_text="The wording that it corrects.")
    suggested = models.JSONField(default=list, help_text="The suggestions that were on offer, best first.")
    outcome = models.CharField(choices=Outcome)
    text = models.TextField(blank=True, help_text="Empty for a rejection.")
    evidence = models.ManyToManyField(Evidence, related_name="+", help_text="The sentences that decided its label.")
    state = models.CharField(choices=State, default=State.DONE, help_text="Of the check that an edit gets.")
    error = models.TextField(blank=True)
    label = models.CharField(choices=LABEL_CHOICES, blank=True, help_text="The models' verdict on `text`.")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text or self.get_outcome_display()

    @property
    def is_pending(self) -> bool:
        return self.state in PENDING
