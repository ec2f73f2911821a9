"""A person's decision on the suggested corrections, and the check that their own wording gets."""

from django.core.exceptions import ValidationError
from django.db import transaction

from factdesk.accounts.models import User
from factdesk.checks import engine
from factdesk.checks.claim_text import clean_claim
from factdesk.checks.models import Claim, Correction, Outcome
from factdesk.checks.requesting import accepted_evidence
from factdesk.checks.suggesting import evidence_of
from factdesk.jobs.define import job
from factdesk.jobs.queues import Priority, Queue
from factdesk.jobs.state import PENDING, State
from ml.labels import Label


@transaction.atomic
def decide_correction(claim: Claim, by: User, outcome: str, text: str = "") -> Correction:
    """To accept, give one of the suggestions, or none for the best. To edit, give your own wording."""
    claim = claim.locked()
    run = claim.latest_run
    assert run, "A claim is created together with its first run."
    offered = {suggestion["text"]: suggestion["evidence"] for suggestion in run.corrections}
    # A suggestion that is sent back unchanged has been accepted.
    if outcome == Outcome.EDITED and clean_claim(text) in offered:
        outcome, text = Outcome.ACCEPTED, clean_claim(text)
    row = Correction(claim=claim, claim_text=claim.text, suggested=[*offered], outcome=outcome, author=by)
    if outcome == Outcome.EDITED:
        row.text, row.state = clean_claim(text), State.QUEUED
        if row.text == claim.text:
            raise ValidationError("That is the claim as it stands. Change what is wrong in it.")
        evidence = [item.pk for item in accepted_evidence(claim) or evidence_of(run)]
    elif not offered or (text and text not in offered):
        raise ValidationError("That correction is not on offer now. Look at the suggestions again, or write your own.")
    elif outcome == Outcome.ACCEPTED:
        row.text, row.label = text or next(iter(offered)), Label.SUPPORTS
        evidence = offered[row.text]
    else:
        evidence = []
    row.save()
    row.evidence.set(evidence)
    if row.is_pending:
        verify_correction.configure(priority=Priority.PERSON).defer(pk=row.pk)
    return row


def fail(pk: int, reason: str) -> None:
    Correction.objects.filter(pk=pk, state__in=PENDING).update(state=State.FAILED, error=reason)


@job(Queue.CHECKS, give_up=fail)
def verify_correction(pk: int) -> None:
    wanted = Correction.objects.filter(pk=pk, state__in=PENDING)
    row = wanted.first()
    if not row:
        return
    evidence = [item.as_value() for item in row.evidence.select_related("sentence__version__document")]
    try:
        if not evidence:
            raise ValidationError("There is no evidence to check it against. Accept a sentence, and save it again.")
        verdict = engine.corrector().verify(engine.readable(row.text), evidence)
    except ValidationError as refusal:
        fail(pk, " ".join(refusal.messages))
    else:
        wanted.update(state=State.DONE, label=verdict.label)
