"""From a claim's answers to its label. Skips are missing data: they neither agree nor disagree."""

from collections.abc import Sequence

from factdesk.annotation.evidence import distinct, groups_of
from factdesk.annotation.models import Claim, Task
from factdesk.annotation.vocabulary import LABELS, SKIPS, Status


def settle(claim: Claim) -> None:
    """The caller holds the claim's lock."""
    if not claim.ruled_by_id:
        tasks = list(claim.tasks.labellings().filter(is_set_aside=False).order_by("pk"))
        claim.status, claim.label, claim.evidence = status_of(claim, tasks), "", []
        if claim.status == Status.LABELLED and claim.is_queued:
            claim.label = next(task.answer for task in tasks if task.answer in LABELS)
            given = claim.given_evidence if claim.given_label == claim.label else []
            claim.evidence = distinct([*(group for task in tasks for _, group in groups_of(task)), *given])
        elif claim.status == Status.LABELLED:
            claim.label, claim.evidence = claim.given_label, claim.given_evidence
    claim.revision += 1
    claim.save(update_fields=["status", "label", "evidence", "revision"])


def status_of(claim: Claim, tasks: Sequence[Task]) -> Status:
    answers = {task.answer for task in tasks} - {*SKIPS, ""}
    # Once a lead has sent it back, they have seen the imported label, and want the fresh one.
    if answers and claim.given_label and not claim.tasks.filter(is_set_aside=True).exists():
        answers.add(claim.given_label)
    if claim.is_withdrawn:
        return Status.DROPPED
    if any(task.flag for task in tasks):
        return Status.FLAGGED
    if len(answers) > 1 or answers - set(LABELS):
        return Status.DISPUTED
    if answers or not claim.is_queued:
        return Status.LABELLED
    return Status.OPEN if claim.slots.filter(is_done=False).exists() else Status.SKIPPED
