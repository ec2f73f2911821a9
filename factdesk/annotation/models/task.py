"""A slot is one answer that the project wants. A task is one person's go at an item, and holds a slot by lease.

Locks are always taken in this order: the member, the claim, the slot.
"""

from django.db import models

from factdesk.annotation.models.claim import Claim
from factdesk.annotation.models.project import Member, Project
from factdesk.annotation.vocabulary import DECIDING, Answer, Kind
from factdesk.corpus.models import Sentence


class Item(models.Model):
    """A claim to label, or a sentence to write claims from."""

    kind = models.CharField(choices=Kind)
    claim = models.ForeignKey(Claim, models.CASCADE, null=True, related_name="%(class)ss", db_index=False)
    sentence = models.ForeignKey(Sentence, models.CASCADE, null=True, related_name="+", db_index=False)

    class Meta:
        abstract = True


class TaskQuerySet(models.QuerySet["Task"]):
    def counted(self) -> "TaskQuerySet":
        return self.filter(finished__isnull=False, is_late=False)

    def labellings(self) -> "TaskQuerySet":
        return self.counted().filter(kind__in=DECIDING)


class Task(Item):
    project = models.ForeignKey(Project, models.CASCADE, related_name="tasks")
    member = models.ForeignKey(Member, models.CASCADE, related_name="tasks", db_index=False)
    example = models.PositiveSmallIntegerField(null=True, help_text="For built-in practice, in place of a claim.")
    # Rises with each undo or rewording, so that what was sent for an earlier state is not taken for this one.
    revision = models.PositiveIntegerField(default=0)
    # The work as its screen sends it: a draft, until `finished`.
    work = models.JSONField(null=True)
    finished = models.DateTimeField(null=True)
    seconds = models.FloatField(default=0)
    earlier_text = models.TextField(blank=True, help_text="What was answered, if a lead has since reworded it.")
    answer = models.CharField(choices=Answer, blank=True)
    flag = models.TextField(blank=True)
    suggested = models.JSONField(null=True, help_text="The model's evidence, if the labeller was shown it.")
    # Its slot had gone to someone else. It is kept, and counts for nothing.
    is_late = models.BooleanField(default=False)
    # A lead sent the claim back. It still counts towards agreement.
    is_set_aside = models.BooleanField(default=False)

    objects = TaskQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["claim", "member"], name="one_task_per_claim"),
            models.UniqueConstraint(fields=["sentence", "member"], name="one_task_per_sentence"),
            models.UniqueConstraint(
                fields=["member", "example"], condition=models.Q(example__isnull=False), name="one_task_per_example"
            ),
        ]
        indexes = [models.Index(fields=["member", "finished"])]

    def __str__(self) -> str:
        return f"Task {self.pk} ({self.kind})"


class Slot(Item):
    project = models.ForeignKey(Project, models.CASCADE, related_name="slots")
    # Random, because a claim's mutations would give one another away if they came in a row.
    position = models.BigIntegerField()
    task = models.OneToOneField(Task, models.SET_NULL, null=True, related_name="slot")
    expires = models.DateTimeField(null=True)
    is_done = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sentence", "project"], name="one_slot_per_sentence")]
        indexes = [
            models.Index(fields=["claim"]),
            models.Index(fields=["project", "kind", "position"], condition=models.Q(is_done=False), name="queue"),
        ]

    def __str__(self) -> str:
        return f"Slot {self.pk} ({self.kind})"
