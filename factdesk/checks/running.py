"""The job that carries out a run."""

import time

from django.core.exceptions import ValidationError
from django.db import transaction

from factdesk.checks import engine
from factdesk.checks.correcting import recheck_correction
from factdesk.checks.explaining import parts_of, reasons_of
from factdesk.checks.models import Basis, Claim, Decision, Evidence, Finding, Run
from factdesk.checks.quoting import quote_all
from factdesk.checks.screenshots import read_screenshot
from factdesk.checks.suggesting import request_suggestions
from factdesk.checks.summarizing import request_summary
from factdesk.corpus.indexing import update_index
from factdesk.corpus.shelves import coverage, open_shelf
from factdesk.jobs.define import job
from factdesk.jobs.queues import Queue
from factdesk.jobs.state import PENDING, State
from ml import pages
from ml.checker import Question
from ml.verification.verdict import Verdict


def fail(pk: int, reason: str) -> None:
    Run.objects.filter(pk=pk, state__in=PENDING).update(state=State.FAILED, error=reason)


@job(Queue.CHECKS, give_up=fail)
def perform_run(pk: int) -> None:
    if not Run.objects.filter(pk=pk, state__in=PENDING).update(state=State.RUNNING):
        return
    run = Run.objects.select_related("claim").get(pk=pk)
    started = time.perf_counter()
    chosen = {item.as_value(): item for item in run.selection.select_related("sentence__version__document")}
    try:
        read_screenshot(run)
        claim = engine.readable(run.claim_text)
        question = Question(claim, chosen=list(chosen)) if run.basis == Basis.SELECTION else search_question(run)
    except ValidationError as refusal:
        fail(pk, " ".join(refusal.messages))
        return
    [verdict] = engine.checker().check([question], stances=True)
    run.seconds = time.perf_counter() - started
    save(run, verdict, chosen)


def search_question(run: Run) -> Question:
    collections = run.claim.searched_in()
    own = run.claim.attachments
    if own.document_count and not len(open_shelf(own).lexical):
        update_index(own)
    shelves = engine.shelves_of(collections)
    run.searched = [coverage(collection, shelf) for collection, shelf in zip(collections, shelves, strict=True)]
    rejected = run.claim.evidence.filter(decision=Decision.REJECTED).values_list("sentence__version", "sentence__line")
    shelves = [shelf.before(run.before) for shelf in shelves]
    return Question(run.claim_text, shelves, rejected=set(rejected))


@transaction.atomic
def save(run: Run, verdict: Verdict, chosen: dict[pages.Sentence, Evidence]) -> None:
    # A newer run may have overtaken this one meanwhile.
    Claim.objects.filter(pk=run.claim_id).lock()
    if not Run.objects.filter(pk=run.pk, state__in=PENDING).exists():
        return
    quoted = chosen or quote_found(run.claim, [finding.sentence for finding in verdict.findings])
    if len(quoted) < len(verdict.findings):
        fail(run.pk, "A source was removed during the check. Run it again.")
        return
    Finding.objects.bulk_create(
        Finding(run=run, evidence=quoted[finding.sentence], stance=str(finding.stance), deciding=finding.deciding)
        for finding in verdict.findings
    )
    run.state, run.label, run.conflicting = State.DONE, verdict.label, verdict.conflicting
    run.probabilities, run.confidence = verdict.probabilities, verdict.confidence
    run.calibrated = verdict.calibrated
    run.reasons, run.parts = (explain(verdict, lambda found: quoted[found].pk) for explain in (reasons_of, parts_of))
    run.model_versions = engine.model_versions()
    run.save()
    request_summary(run.pk)
    request_suggestions(run.pk)
    recheck_correction(run.claim)


def quote_found(claim: Claim, found: list[pages.Sentence]) -> dict[pages.Sentence, Evidence]:
    quoted = quote_all(claim, found)
    for rank, evidence in enumerate(quoted.values()):
        evidence.rank = rank
    claim.evidence.update(rank=None)
    Evidence.objects.bulk_update(quoted.values(), ["rank"])
    return quoted
