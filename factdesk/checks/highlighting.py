"""Marking the words that drove a suggestion. It takes a few seconds, so it is done on request."""

from django.core.exceptions import ValidationError
from django.db import transaction

from factdesk.checks import engine
from factdesk.checks.models import Claim, Run
from factdesk.jobs.define import job
from factdesk.jobs.queues import FOLLOW_UPS, Priority
from factdesk.jobs.state import PENDING, State
from ml.labels import Label
from ml.verification.highlights import decisive_words, merged


@transaction.atomic
def request_highlights(claim: Claim, priority: Priority = Priority.PERSON) -> None:
    run = claim.locked().latest_run
    if not (run and run.is_decided):
        raise ValidationError("Only a suggestion that supports or contradicts the claim has deciding words.")
    if Run.objects.filter(pk=run.pk, highlight_state__in=["", State.FAILED]).update(highlight_state=State.QUEUED):
        highlight_run.configure(priority=priority).defer(pk=run.pk)


def fail(pk: int, reason: str) -> None:
    Run.objects.filter(pk=pk, highlight_state__in=PENDING).update(highlight_state=State.FAILED)


@job(FOLLOW_UPS, give_up=fail)
def highlight_run(pk: int) -> None:
    # A purge takes the suggestion back, before or during the work.
    wanted = Run.objects.filter(pk=pk, state=State.DONE, highlight_state__in=PENDING)
    run = wanted.first()
    if not run:
        return
    findings = run.findings.filter(deciding=True).select_related("evidence__sentence__version__document")
    quotes = [finding.evidence for finding in findings]
    panel = engine.checker().panel
    found = decisive_words(panel.verifiers, run.claim_text, [quote.as_value() for quote in quotes], Label(run.label))
    texts = [run.claim_text, *(quote.quote for quote in quotes)]
    reasons = [reason for statement in (run.reasons, *(part["reasons"] for part in run.parts)) for reason in statement]
    for reason in reasons:
        pairs = [(0, reason["claimed"])]
        pairs += [(n, reason["found"]) for n, quote in enumerate(quotes, 1) if quote.pk == reason["evidence"]]
        for number, words in pairs:
            if words and (start := texts[number].find(words)) >= 0:
                found[number].append((start, start + len(words)))
    claim, *others = (merged(text, spans) for text, spans in zip(texts, found, strict=True))
    evidence = [{"id": quote.pk, "spans": spans} for quote, spans in zip(quotes, others, strict=True)]
    wanted.update(highlight_state=State.DONE, highlights={"claim": claim, "evidence": evidence})
