"""Saving, submitting and undoing the work on a task, whichever its kind."""

from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from factdesk.annotation import labelling, writing
from factdesk.annotation.leasing import expiry, hold, locked
from factdesk.annotation.models import Claim, Member, Slot, Task
from factdesk.annotation.settling import settle
from factdesk.annotation.vocabulary import DECIDING, Kind, Status

Work = dict[str, Any]
# Longer than this, they were away from the desk.
MAX_SECONDS = 3600


class Outdated(ValidationError):
    """Unlike other refusals, it leaves nothing to mend."""


def lock(task: Task) -> tuple[Task, Member, Claim | None]:
    member = locked(task.member)
    claim = Claim.objects.select_for_update(no_key=True).filter(pk=task.claim_id).first() if task.claim_id else None
    return Task.objects.get(pk=task.pk), member, claim if task.kind in DECIDING else None


@transaction.atomic
def save_draft(task: Task, revision: int, work: Work, seconds: float = 0) -> bool:
    """Renews the lease too. Gives whether an answer would still count."""
    task, member, _ = lock(task)
    if task.finished or task.revision != revision:
        return False
    Task.objects.filter(pk=task.pk).update(work=work, seconds=min(seconds, MAX_SECONDS))
    return would_count(task, member)


def would_count(task: Task, member: Member) -> bool:
    """Only labels are rationed. Claims are welcome even if someone else has taken up their sentence."""
    return task.kind == Kind.PRACTICE or hold(task, member) or task.kind == Kind.WRITE


@transaction.atomic
def submit(task: Task, revision: int, work: Work, seconds: float = 0) -> Task:
    """A repeat changes nothing. Another answer to a finished task is refused, never silently dropped."""
    task, member, claim = lock(task)
    if task.revision != revision:
        raise Outdated("That task was reworded, or undone in another tab, so your answer to it was not taken.")
    work = writing.cleaned(work) if task.kind == Kind.WRITE else labelling.cleaned(task, work)
    if task.finished:
        if work != task.work:
            raise Outdated("You have already answered this, in another tab. That answer stands.")
        return task
    task.work, task.seconds, task.finished = work, min(seconds, MAX_SECONDS), timezone.now()
    task.is_late = not would_count(task, member)
    if task.kind != Kind.WRITE:
        task.answer, task.flag = labelling.answer_in(work), work["flag"]
    task.save()
    Slot.objects.filter(task=task).update(is_done=True)
    if task.kind == Kind.WRITE:
        writing.add_claims(task, work)
    if claim and task.flag and claim.ruled_by_id and claim.label:
        # The ruling stays, for the lead to confirm.
        claim.status = Status.FLAGGED
    if claim:
        settle(claim)
    return task


def last_submitted(member: Member, kind: str) -> Task | None:
    kinds = [Kind.WRITE] if kind == Kind.WRITE else DECIDING
    return member.tasks.filter(kind__in=kinds, finished__isnull=False).order_by("-finished").first()


@transaction.atomic
def undo(task: Task) -> Task:
    """It is theirs again, with the answer as its draft."""
    task, member, claim = lock(task)
    if not task.finished:
        return task
    if task != last_submitted(member, task.kind):
        raise ValidationError("Only your last submission can be undone.")
    if task.is_set_aside or (claim and claim.ruled_by_id):
        raise ValidationError("The lead has already ruled on this claim, so your answer cannot be undone.")
    task.finished, task.answer, task.flag, task.is_late, task.revision = None, "", "", False, task.revision + 1
    task.save()
    if task.kind == Kind.WRITE:
        writing.withdraw_claims(task)
    Slot.objects.filter(task=task).update(is_done=False, expires=expiry(member))
    if claim:
        settle(claim)
    return task
