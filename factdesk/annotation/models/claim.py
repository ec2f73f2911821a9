from django.conf import settings
from django.db import models
from django.urls import reverse

from factdesk.annotation.models.project import Member, Project
from factdesk.annotation.vocabulary import LABELS, Mutation, Status
from factdesk.corpus.models import Sentence, Version

LABEL_CHOICES = [(label.value, label.label) for label in LABELS]


class Claim(models.Model):
    """A row of the data set. `status`, `label` and `evidence` are worked out by `settling`.

    Evidence has FEVER's shape, but a page of the collection is its version's id. So a later version changes
    nothing, and a purge leaves no name behind.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="claims", db_index=False)
    # Its id in files, as text, so that a spreadsheet's "7" and JSON's 7 are one claim.
    key = models.TextField()
    key_is_number = models.BooleanField(default=True)
    text = models.TextField()
    # The same for two claims that differ only in case or punctuation.
    wording = models.UUIDField()
    # The same for the claims from one page, which must stay in one split.
    family = models.UUIDField()
    page = models.ForeignKey(Version, models.SET_NULL, null=True, related_name="+")
    line = models.PositiveIntegerField(default=0, help_text="Where a long page opens.")

    # A written claim is made from its sentence, and is purged with it.
    source = models.ForeignKey(Sentence, models.CASCADE, null=True, related_name="+")
    writer = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+", db_index=False)
    mutation = models.CharField(choices=Mutation, blank=True)
    original = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # Its writer took it back after a labeller had been given it.
    is_withdrawn = models.BooleanField(default=False)

    given_label = models.CharField(choices=LABEL_CHOICES, blank=True, help_text="As it was imported.")
    given_evidence = models.JSONField(default=list)
    is_queued = models.BooleanField(default=True, help_text="False if its imported label is taken as it is.")
    suggested = models.JSONField(null=True, help_text="The model's evidence, as [version, line].")
    lesson = models.TextField(blank=True, help_text="With this, it is in the practice round.")

    status = models.CharField(choices=Status, default=Status.OPEN)
    label = models.CharField(choices=LABEL_CHOICES, blank=True)
    evidence = models.JSONField(default=list)
    # A ruling stands, whatever answers come after it.
    ruled_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False)
    ruling_note = models.TextField(blank=True)
    first_text = models.TextField(blank=True, help_text="Before a lead corrected it.")
    # Rises with each answer and ruling, so that nobody rules on a page that is out of date.
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="one_claim_per_id")]
        indexes = [
            models.Index(fields=["project", "status", "id"]),
            models.Index(fields=["wording"]),
            models.Index(fields=["project"], condition=~models.Q(lesson=""), name="practice_claims"),
        ]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return reverse("project_claim", args=[self.project_id, self.pk])

    @property
    def public_id(self) -> int | str:
        return int(self.key) if self.key_is_number else self.key
