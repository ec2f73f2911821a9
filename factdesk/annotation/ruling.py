"""A lead's say on a claim: adjudicating it, sending it back, or making it a practice claim."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F

from factdesk.accounts.models import User
from factdesk.annotation.evidence import Group, groups_of, places
from factdesk.annotation.identity import wording_of
from factdesk.annotation.models import Claim
from factdesk.annotation.planning import add_slots
from factdesk.annotation.settling import settle
from factdesk.annotation.vocabulary import LABELS, Answer, Kind, Status
from factdesk.common.claim_text import clean_claim
from factdesk.common.text import tidy

DROP, SEND_BACK = "drop", "send back"
DECISIONS = [*((label.value, label.label) for label in LABELS), (DROP, "Drop it"), (SEND_BACK, "Send it back")]


class Candidate(NamedTuple):
    """A group that someone gave, and how many gave it for each side."""

    group: Group
    stances: dict[str, int]


def candidates(claim: Claim) -> list[Candidate]:
    imported = {places(group): (claim.given_label, group) for group in claim.given_evidence}
    given = [pair for task in claim.tasks.labellings().order_by("pk") for pair in groups_of(task)]
    found: dict[object, Candidate] = {}
    for stance, group in [*imported.values(), *given]:
        if places(group):
            stances = found.setdefault(places(group), Candidate(group, {})).stances
            stances[stance] = stances.get(stance, 0) + 1
    return list(found.values())


def current(claim: Claim, revision: int) -> Claim:
    claim = Claim.objects.select_for_update(no_key=True).get(pk=claim.pk)
    if claim.revision != revision:
        raise ValidationError("An answer or a ruling has come in since you opened this claim. Look at it again.")
    return claim


@transaction.atomic
def rule(
    claim: Claim, by: User, revision: int, decision: str, groups: Collection[int] = (), text: str = "", note: str = ""
) -> Claim:
    """`groups` are positions among the `candidates`. `text` corrects the wording."""
    claim = current(claim, revision)
    if text and (text := clean_claim(text)) != tidy(claim.text):
        reword(claim, text)
    claim.ruled_by, claim.ruling_note = None if decision == SEND_BACK else by, tidy(note)
    # What the lesson explains may no longer be the answer.
    claim.lesson = claim.lesson if decision == claim.label else ""
    evidence = chosen(claim, decision, groups, note) if decision in LABELS else []
    claim.status, claim.label, claim.evidence = Status.DROPPED, "", evidence
    if decision in LABELS:
        claim.status, claim.label = Status.LABELLED, decision
    elif decision == DROP:
        claim.slots.filter(is_done=False).delete()
    else:
        claim.is_queued, claim.is_withdrawn = True, False
        claim.tasks.labellings().update(is_set_aside=True)
        if not claim.slots.filter(kind=Kind.LABEL, is_done=False).exists():
            add_slots(claim.project, [(claim.pk, Counter([Kind.LABEL]))])
    claim.save()
    settle(claim)
    return claim


def reword(claim: Claim, text: str) -> None:
    """Whoever has the old wording on their screen must start again."""
    claim.tasks.filter(finished=None).update(revision=F("revision") + 1, work=None)
    claim.tasks.filter(finished__isnull=False, earlier_text="").update(earlier_text=claim.text)
    claim.first_text, claim.text, claim.wording = claim.first_text or claim.text, text, wording_of(text)


def chosen(claim: Claim, label: str, numbers: Collection[int], note: str) -> list[Group]:
    if label == Answer.NOT_ENOUGH_INFO:
        return [[[None, None, None, None]]]
    ticked = {number: candidate for number, candidate in enumerate(candidates(claim)) if number in numbers}
    if not ticked:
        raise ValidationError("Tick at least one group of evidence. If none will do, send the claim back.")
    standing = set(map(places, claim.evidence if claim.label == label else []))
    for number, (group, stances) in ticked.items():
        if not (label in stances or places(group) in standing or note.strip()):
            raise ValidationError(
                f"Group {number + 1} was given for the other side. Untick it, or say why in the note."
            )
    return [candidate.group for candidate in ticked.values()]


def set_lesson(claim: Claim, lesson: str) -> None:
    """An empty one takes it out of the practice round."""
    lesson = tidy(lesson)
    if lesson and claim.status != Status.LABELLED:
        raise ValidationError("A practice claim needs a label first.")
    Claim.objects.filter(pk=claim.pk).update(lesson=lesson)
