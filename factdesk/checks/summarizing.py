"""The job that writes a run's summary. It follows the run, so that the verdict never waits for it."""

from contextlib import suppress
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Q
from PIL.Image import Image as Pixels

from factdesk.checks import engine
from factdesk.checks.grounds import SOURCE
from factdesk.checks.models import Basis, Claim, Decision, Evidence, Run, Summary
from factdesk.checks.quoting import quote_all
from factdesk.checks.summary_text import worded
from factdesk.corpus.models import Analysis, Image
from factdesk.jobs.define import job
from factdesk.jobs.queues import FOLLOW_UPS
from factdesk.jobs.state import PENDING, State
from ml.checker import Question
from ml.labels import Label
from ml.summarization.summary import Case
from ml.verification.verdict import Finding
from ml.vision.pixels import decode

MOST_PICTURES = 8


@transaction.atomic
def request_summary(run: int | None) -> None:
    """Does nothing unless the run is done."""
    if done := Run.objects.filter(pk=run or 0, state=State.DONE).first():
        summary, _ = Summary.objects.get_or_create(run=done)
        Summary.objects.filter(pk=summary.pk).update(state=State.QUEUED, error="", revision=F("revision") + 1)
        write_summary.configure(priority=done.priority).defer(pk=summary.pk)


def fail(pk: int, reason: str) -> None:
    Summary.objects.filter(pk=pk, state__in=PENDING).update(state=State.FAILED, error=reason)


@job(FOLLOW_UPS, give_up=fail)
def write_summary(pk: int) -> None:
    row = Summary.objects.filter(pk=pk, state__in=PENDING).select_related("run__claim").first()
    if not row:
        return
    claim, summarizer = row.run.claim, engine.summarizer()
    held = {item.as_value(): item for item in claim.evidence.select_related(SOURCE)}
    case = case_of(row.run, [*held.values()])
    summary = summarizer.summarize(replace(case, pictures=pictures_of(row.run)) if summarizer.writer else case)
    text = worded(summary, vars(row.run))
    wanted = Summary.objects.filter(pk=pk, revision=row.revision)
    with transaction.atomic():
        if not (Claim.objects.filter(pk=claim.pk).lock() and wanted.exists()):
            return
        kept = set(claim.evidence.all())
        quotes = {s: item for s, item in held.items() if item in kept}
        quotes |= quote_all(claim, [sentence for sentence in text.cited if sentence not in quotes])
        if not quotes.keys() >= set(text.cited):
            fail(pk, "A source was removed while it was being written.")
            return
        citations = [quotes[sentence].pk for sentence in text.cited]
        wanted.update(
            state=State.DONE,
            paragraphs=text.paragraphs,
            unknown=text.unknown,
            ruling=text.ruling,
            citations=citations,
            writer=summary.writer,
        )
        row.evidence.set(citations)


def case_of(run: Run, evidence: list[Evidence]) -> Case:
    values = {item.pk: item.as_value() for item in evidence}
    accepted, rejected = (
        [values[item.pk] for item in evidence if item.decision == decision]
        for decision in (Decision.ACCEPTED, Decision.REJECTED)
    )
    findings = [Finding(values[f.evidence_id], Label(f.stance), f.deciding) for f in run.findings.all()]
    question = Question(run.claim_text, rejected={(sentence.page, sentence.line) for sentence in rejected})
    if run.basis == Basis.SEARCH:
        # With its collections gone, the quotes that the claim holds are still there to summarise.
        with suppress(ValidationError):
            shelves = engine.shelves_of(run.claim.searched_in())
            question = replace(question, shelves=[shelf.before(run.before) for shelf in shelves])
    reasons = [*run.reasons, *(reason for part in run.parts for reason in part["reasons"])]
    cited = [values[reason["evidence"]] for reason in reasons if reason["evidence"]]
    return Case(question, Label(run.label), findings, cited, accepted)


def pictures_of(run: Run) -> list[Pixels]:
    """Those attached to the claim, and those in the documents that the run quotes."""
    quoted = run.findings.exclude(evidence__decision=Decision.REJECTED).values("evidence__sentence__version")
    wanted = Q(version__in=quoted) | Q(pk__in=Image.objects.current_in([run.claim.attachments]))
    analyses = Analysis.objects.filter(image__in=Image.objects.filter(wanted, is_claim=False)).order_by("image")
    return [decode(bytes(preview)) for preview in analyses.values_list("preview", flat=True)[:MOST_PICTURES]]
