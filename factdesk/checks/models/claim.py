"""What people own: the claim, their choice of evidence, and their verdicts."""

from datetime import date
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db import models
from django.urls import reverse

from factdesk.accounts.models import User
from factdesk.checks.wording import LABEL_CHOICES
from factdesk.corpus.models import Collection, Sentence
from ml import pages

if TYPE_CHECKING:
    from factdesk.checks.models.correction import Correction

MAX_NOTE = 20_000


class ClaimQuerySet(models.QuerySet["Claim"]):
    def visible_to(self, person: User) -> "ClaimQuerySet":
        return self.filter(attachments__in=Collection.objects.visible_to(person)).for_listing()

    def lock(self) -> "Claim | None":
        """As it now stands, and held until the transaction ends. Whatever changes a claim's rows takes this first."""
        return self.select_for_update(no_key=True).first()

    def for_listing(self) -> "ClaimQuerySet":
        restrictions = Collection.objects.restricting(models.OuterRef("attachments"))
        outdated = Evidence.objects.shown().filter(claim=models.OuterRef("pk"), sentence__version__is_current=False)
        return self.select_related("attachments", "created_by", "latest_run", "latest_verdict__author").annotate(
            is_restricted=models.Exists(restrictions),
            source_changed=models.Exists(outdated.exclude(decision=Decision.REJECTED)),
        )


class Claim(models.Model):
    # Empty only while it is to be read from a screenshot.
    text = models.TextField()
    claimant = models.CharField(max_length=200, blank=True)
    claimed_on = models.DateField(null=True, blank=True)
    link = models.CharField(max_length=2000, blank=True, validators=[URLValidator(["http", "https"])])
    collections = models.ManyToManyField(Collection, related_name="+", blank=True)
    earlier_only = models.BooleanField(default=False, help_text="Use only sources dated before `claimed_on`.")
    # Its files and snapshots. This collection's readers are the claim's.
    attachments = models.OneToOneField(Collection, models.PROTECT, related_name="claim")
    is_sample = models.BooleanField(default=False, editable=False)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    # Kept beside the history, so that a list can show and filter by them in one query.
    latest_run = models.ForeignKey("Run", models.SET_NULL, null=True, blank=True, related_name="+")
    latest_verdict = models.ForeignKey("Verdict", models.SET_NULL, null=True, blank=True, related_name="+")

    objects = ClaimQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text or "A screenshot, with no wording yet"

    def get_absolute_url(self) -> str:
        return reverse("claim", args=[self.pk])

    def clean(self) -> None:
        if self.earlier_only and not self.claimed_on:
            raise ValidationError("Give the claim a date, to limit it to earlier sources.")

    def refuse_unworded(self) -> None:
        if not self.text:
            raise ValidationError("The claim has no wording yet. Wait for its screenshot to be read, or type it.")

    @property
    def cut_off(self) -> date | None:
        return self.claimed_on if self.earlier_only else None

    @property
    def correction(self) -> "Correction | None":
        """The latest decision on its present wording."""
        return self.corrections.filter(claim_text=self.text).select_related("author").first()

    def searched_in(self) -> list[Collection]:
        own = [self.attachments] if self.attachments.document_count else []
        return [*own, *self.shared_collections()]

    def shared_collections(self) -> "models.QuerySet[Collection]":
        """Leaves out one that has been restricted since it was chosen, unless the claim is restricted with it."""
        inherited = models.Q(pk__in=self.attachments.draws_on.all())
        return self.collections.filter(models.Q(restricted=False) | inherited, removed=False)

    def locked(self) -> "Claim":
        if claim := Claim.objects.filter(pk=self.pk).lock():
            return claim
        raise ValidationError("The claim has just been deleted.")


class Decision(models.TextChoices):
    UNDECIDED = "undecided"
    ACCEPTED = "accepted"
    REJECTED = "rejected"


class EvidenceQuerySet(models.QuerySet["Evidence"]):
    def shown(self) -> "EvidenceQuerySet":
        """The latest search's sentences, and all that someone has ruled on."""
        return self.filter(models.Q(rank__isnull=False) | models.Q(decided_by__isnull=False))


class Evidence(models.Model):
    """A sentence put beside a claim. The quote is copied, so that it outlives its source."""

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="evidence", db_index=False)
    sentence = models.ForeignKey(Sentence, models.SET_NULL, null=True, related_name="+")
    quote = models.TextField()
    title = models.TextField()
    place = models.CharField(blank=True)
    collection_name = models.TextField()
    is_fiction = models.BooleanField()
    # Its place in the latest search, or none if that search did not find it.
    rank = models.PositiveSmallIntegerField(null=True)
    decision = models.CharField(choices=Decision, default=Decision.UNDECIDED)
    decided_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    objects = EvidenceQuerySet.as_manager()

    class Meta:
        ordering = ["rank", "pk"]
        constraints = [models.UniqueConstraint(fields=["claim", "sentence"], name="one_quote_per_sentence")]

    def __str__(self) -> str:
        return self.quote

    def as_value(self) -> pages.Sentence:
        if self.sentence:
            return self.sentence.as_value()
        # Its source was removed. No version has a negative id, so it counts as a source of its own.
        return pages.Sentence(-self.pk, "", self.title, 0, self.quote)


class Verdict(models.Model):
    """Never changed: a later verdict is another row, so nobody's note is overwritten."""

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="verdicts")
    label = models.CharField(choices=LABEL_CHOICES)
    note = models.TextField(blank=True)
    evidence = models.ManyToManyField(Evidence, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.get_label_display()
