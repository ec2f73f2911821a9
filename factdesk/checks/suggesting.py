"""The job that suggests corrections. It follows a run, so that the verdict never waits for it."""

from django.db import transaction

from factdesk.checks import engine
from factdesk.checks.grounds import evidence_of
from factdesk.checks.models import Claim, Decision, Run
from factdesk.jobs.define import job
from factdesk.jobs.queues import FOLLOW_UPS
from factdesk.jobs.state import PENDING, State
from ml.correction.corrector import is_false
from ml.labels import Label

# The best, and two alternatives.
SUGGESTIONS = 3


@transaction.atomic
def request_suggestions(run: int | None) -> None:
    """Does nothing unless the run contradicts its claim."""
    contradicted = Run.objects.filter(pk=run or 0, label=Label.REFUTES)
    if contradicted.update(correction_state=State.QUEUED, corrections=[]):
        suggest_corrections.configure(priority=contradicted.get().priority).defer(pk=run)


def fail(pk: int, reason: str) -> None:
    Run.objects.filter(pk=pk, correction_state__in=PENDING).update(correction_state=State.FAILED)


@job(FOLLOW_UPS, give_up=fail)
def suggest_corrections(pk: int) -> None:
    wanted = Run.objects.filter(pk=pk, correction_state__in=PENDING)
    run = wanted.first()
    if not run:
        return
    used = evidence_of(run)
    quotes = {item.as_value(): item.pk for item in used}
    corrector = engine.corrector()
    # With its grounds rejected, the claim may need no correcting.
    undermined = run.findings.filter(deciding=True, evidence__decision=Decision.REJECTED).exists()
    odds = corrector.verify(run.claim_text, [*quotes]).probabilities if used and undermined else run.probabilities
    found = corrector.correct(run.claim_text, [*quotes], SUGGESTIONS) if used and is_false(odds) else []
    with transaction.atomic():
        Claim.objects.filter(pk=run.claim_id).lock()
        # A rejection in the meantime has queued this job again.
        if evidence_of(run) == used:
            wanted.update(
                correction_state=State.DONE,
                corrections=[{"text": text, "evidence": [quotes[s] for s in cited]} for text, cited in found],
                model_versions=run.model_versions | {"filler": corrector.filler.version},
            )
