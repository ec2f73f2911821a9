"""Handing out tasks. A lease that has run out can be taken by anyone, and until then by its holder."""

from datetime import datetime, timedelta
from enum import StrEnum

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from factdesk.annotation.models import Claim, Member, Slot, Task
from factdesk.annotation.practice import practice_tasks
from factdesk.annotation.vocabulary import Kind

# The one on the screen, and the next.
HELD_AT_ONCE = 2


class Queue(StrEnum):
    """Why there is no task, if there is none."""

    OPEN = "open"
    HELD = "held by others"
    FOR_OTHERS = "for others"
    FINISHED = "finished"
    EMPTY = "empty"
    PAUSED = "paused"


def locked(member: Member) -> Member:
    """One request of theirs at a time, so that a second tab or a double submit sees what the first did."""
    fresh = Member.objects.select_for_update(no_key=True).get(pk=member.pk)
    fresh.project = member.project
    return fresh


def kinds_for(member: Member, duty: str) -> list[Kind]:
    """In the order in which they are served."""
    if not (member.writes if duty == Kind.WRITE else member.labels):
        raise PermissionDenied(f"You are not asked to {duty} claims in this project.")
    return [Kind.WRITE] if duty == Kind.WRITE else [Kind.SUPER] * member.is_super + [Kind.LABEL]


@transaction.atomic
def next_tasks(member: Member, duty: str) -> list[Task]:
    """Those that they hold, topped up. Asking again gives the same ones."""
    member = locked(member)
    kinds = kinds_for(member, duty)
    if member.project.is_paused:
        return []
    tasks = practice_tasks(member, HELD_AT_ONCE) if duty == Kind.LABEL else []
    unfinished = member.tasks.filter(finished=None, kind__in=kinds).order_by("-revision", "pk")
    tasks += [task for task in unfinished.filter(slot__isnull=False) if renew(task, member)]
    for kind in kinds:
        while len(tasks) < HELD_AT_ONCE and (slot := first_free(open_to(member, kind))):
            tasks.append(hand_out(slot, member))
    return tasks


def open_to(member: Member, kind: Kind) -> QuerySet[Slot]:
    """Held or not. A task whose lease was taken over does not bar its own return."""
    item = "sentence" if kind == Kind.WRITE else "claim"
    theirs = member.tasks.filter(**{item: OuterRef(item)})
    had = theirs.filter(Q(finished__isnull=False) | Q(slot__isnull=False) | Q(kind=Kind.PRACTICE))
    wrote = Claim.objects.filter(pk=OuterRef("claim"), writer=member)
    # Scalar subqueries are looked up slot by slot. NOT EXISTS may be planned as a scan of every claim.
    slots = Slot.objects.alias(had=Subquery(had.values("pk")), wrote=Subquery(wrote.values("pk")))
    return slots.filter(project=member.project_id, kind=kind, is_done=False, had__isnull=True, wrote__isnull=True)


def first_free(slots: QuerySet[Slot]) -> Slot | None:
    free = slots.filter(Q(task=None) | Q(expires__lte=timezone.now()))
    return free.select_for_update(skip_locked=True, no_key=True).order_by("position").first()


def hand_out(slot: Slot, member: Member) -> Task:
    item = {"claim_id": slot.claim_id} if slot.claim_id else {"sentence_id": slot.sentence_id}
    task = member.tasks.filter(**item).first() or Task(project=member.project, member=member, **item)
    task.kind = slot.kind
    # Super-annotators are the measure of the others, so the model must not steer them.
    if slot.kind == Kind.LABEL and member.project.suggests_evidence and slot.claim:
        task.suggested = slot.claim.suggested
    task.save()
    Slot.objects.filter(pk=slot.pk).update(task=task, expires=expiry(member))
    return task


def expiry(member: Member) -> datetime:
    return timezone.now() + timedelta(minutes=member.project.lease_minutes)


def renew(task: Task, member: Member) -> bool:
    """Whether it still has its slot, which stays locked until the transaction ends."""
    return bool(Slot.objects.filter(task=task).update(expires=expiry(member)))


def hold(task: Task, member: Member) -> bool:
    """Its own slot, or failing that any other that the item has free."""
    if renew(task, member):
        return True
    others = Slot.objects.filter(project=task.project_id, kind=task.kind, is_done=False)
    others = others.filter(claim=task.claim_id) if task.claim_id else others.filter(sentence=task.sentence_id)
    slot = first_free(others)
    return bool(slot and Slot.objects.filter(pk=slot.pk).update(task=task, expires=expiry(member)))


@transaction.atomic
def release(task: Task, member: Member) -> None:
    """Unless it has been begun, perhaps in another tab."""
    locked(member)
    Slot.objects.filter(task=task, task__work__isnull=True).update(expires=timezone.now())


def why_none(member: Member, duty: str) -> Queue:
    project, kinds = member.project, kinds_for(member, duty)
    slots = project.slots.filter(kind__in=[Kind.WRITE] if duty == Kind.WRITE else [Kind.LABEL, Kind.SUPER])
    if project.is_paused:
        return Queue.PAUSED
    if any(open_to(member, kind).exists() for kind in kinds):
        return Queue.HELD
    if slots.filter(is_done=False).exists():
        return Queue.FOR_OTHERS
    return Queue.FINISHED if slots.exists() else Queue.EMPTY
