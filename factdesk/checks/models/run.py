"""What the models produce: suggestions, kept apart from any person's verdict."""

from django.conf import settings
from django.db import models

from factdesk.checks.models.claim import Claim, Evidence
from factdesk.checks.wording import LABEL_CHOICES
from factdesk.jobs.state import PENDING, State
from ml.labels import Label


class Basis(models.TextChoices):
    SEARCH = "search"
    SELECTION = "selection"


class Run(models.Model):
    claim = models.ForeignKey(Claim, models.CASCADE, related_name="runs")
    claim_text = models.TextField(help_text="The wording that was checked.")
    basis = models.CharField(choices=Basis)
    before = models.DateField(null=True, help_text="Only sources dated before this day were searched.")
    selection = models.ManyToManyField(Evidence, related_name="+")
    state = models.CharField(choices=State, default=State.QUEUED)
    priority = models.PositiveSmallIntegerField(default=0, help_text="Its job's, and that of the jobs that follow.")
    error = models.TextField(blank=True)
    label = models.CharField(choices=LABEL_CHOICES, blank=True)
    probabilities = models.JSONField(default=dict)
    confidence = models.FloatField(null=True, help_text="Null where a rule, not the verifier, gave the label.")
    calibrated = models.BooleanField(default=False)
    conflicting = models.BooleanField(default=False)
    reasons = models.JSONField(default=list, help_text="What the checks of figures, names and hearsay found.")
    parts = models.JSONField(default=list, help_text="For a compound claim, each statement with its own label.")
    highlight_state = models.CharField(choices=State, blank=True, help_text="Empty until they are asked for.")
    highlights = models.JSONField(default=dict, help_text="Spans of characters in the claim and in each quote.")
    correction_state = models.CharField(choices=State, blank=True, help_text="Empty unless the label is REFUTES.")
    corrections = models.JSONField(default=list, help_text="Best first: each one's `text`, and its `evidence` ids.")
    searched = models.JSONField(default=list)
    model_versions = models.JSONField(default=dict)
    seconds = models.FloatField(null=True)
    requested_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            # A failed step must never pass for "not enough info".
            models.CheckConstraint(
                condition=models.Q(state=State.DONE) ^ models.Q(label=""), name="label_only_when_done"
            )
        ]

    def __str__(self) -> str:
        return f"Run {self.pk} ({self.state})"

    @property
    def is_pending(self) -> bool:
        return self.state in PENDING

    @property
    def is_decided(self) -> bool:
        return self.label in (Label.SUPPORTS, Label.REFUTES)

    @property
    def is_correcting(self) -> bool:
        return self.correction_state in PENDING

    @property
    def is_highlighting(self) -> bool:
        return self.highlight_state in PENDING

    @property
    def has_highlights(self) -> bool:
        return bool(self.highlights.get("claim")) or any(item["spans"] for item in self.highlights.get("evidence", []))


class Finding(models.Model):
    """What one run made of one sentence."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="findings", db_index=False)
    evidence = models.ForeignKey(Evidence, models.CASCADE, related_name="+")
    stance = models.CharField(choices=LABEL_CHOICES)
    deciding = models.BooleanField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["run", "evidence"], name="one_finding_per_quote")]

    def __str__(self) -> str:
        return self.stance
