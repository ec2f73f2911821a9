"""A person's decision on the suggested corrections, and the check that keeps its label true."""

from django.core.exceptions import ValidationError
from django.db import transaction

from factdesk.accounts.models import User
from factdesk.checks import engine
from factdesk.checks.grounds import accepted_evidence, evidence_of
from factdesk.checks.models import Claim, Correction, Decision, Evidence, Outcome
from factdesk.common.claim_text import clean_claim
from factdesk.jobs.define import job
from factdesk.jobs.queues import Priority, Queue
from factdesk.jobs.state import PENDING, State
from ml.labels import Label


@transaction.atomic
def decide_correction(claim: Claim, by: User, outcome: str, text: str = "", seen: int | None = None) -> Correction:
    """To accept, give one of the suggestions, or none for the best. A rejection also withdraws what stood before.

    `seen` is the id of the decision that this one replaces.
    """
    claim = claim.locked()
    standing = claim.correction
    if standing and standing.pk != seen and standing.author != by:
        raise ValidationError("Another decision was made meanwhile. Read it, then send yours again if it stands.")
    assert claim.latest_run, "A claim is created together with its first run."
    offered = {suggestion["text"]: suggestion["evidence"] for suggestion in claim.latest_run.corrections}
    row = Correction(claim=claim, claim_text=claim.text, suggested=[*offered], outcome=outcome, author=by)
    if outcome == Outcome.REJECTED:
        if not (offered or standing):
            raise ValidationError("There is no correction to reject.")
    else:
        row.text = clean_claim(text) if text or outcome == Outcome.EDITED else next(iter(offered), "")
        if row.text in offered:
            row.outcome, row.label = Outcome.ACCEPTED, Label.SUPPORTS
        elif outcome == Outcome.ACCEPTED:
            raise ValidationError("That correction is not on offer now. Look at the suggestions again.")
        elif row.text == claim.text:
            raise ValidationError("That is the claim as it stands. Change what is wrong in it.")
    row.save()
    row.evidence.set(offered.get(row.text, []))
    recheck_correction(claim)
    row.refresh_from_db()
    return row


def recheck_correction(claim: Claim) -> None:
    """Call it, with the claim locked, whenever its evidence may have changed."""
    row = claim.correction
    if not (row and row.text):
        return
    # A suggestion was checked when it was made, which holds until one of its sentences is rejected.
    holds = row.outcome == Outcome.ACCEPTED and row.label == Label.SUPPORTS
    if not holds or row.evidence.filter(decision=Decision.REJECTED).exists():
        Correction.objects.filter(pk=row.pk).update(state=State.QUEUED, label="", error="")
        verify_correction.configure(priority=Priority.PERSON).defer(pk=row.pk)


def evidence_for(claim: Claim) -> list[Evidence]:
    evidence = accepted_evidence(claim) or (claim.latest_run and evidence_of(claim.latest_run))
    if not evidence:
        raise ValidationError("There is no evidence to check it against. Accept a sentence.")
    return evidence


def fail(pk: int, reason: str) -> None:
    Correction.objects.filter(pk=pk, state__in=PENDING).update(state=State.FAILED, error=reason)


@job(Queue.CHECKS, give_up=fail)
def verify_correction(pk: int) -> None:
    wanted = Correction.objects.filter(pk=pk, state__in=PENDING)
    row = wanted.first()
    if not row:
        return
    try:
        quotes = {item.as_value(): item for item in evidence_for(row.claim)}
        verdict = engine.corrector().verify(engine.readable(row.text), [*quotes])
        with transaction.atomic():
            claim = Claim.objects.filter(pk=row.claim_id).lock()
            # A change of evidence in the meantime has queued this job again.
            is_current = claim and set(evidence_for(claim)) == set(quotes.values())
            if is_current and wanted.update(state=State.DONE, label=verdict.label):
                row.evidence.set([quotes[found.sentence] for found in verdict.findings if found.deciding])
    except ValidationError as refusal:
        fail(pk, " ".join(refusal.messages))
