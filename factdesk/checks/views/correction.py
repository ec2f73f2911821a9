"""The workspace's correction card, which arrives after the verdict and is replaced alone."""

from collections.abc import Sequence
from functools import partial

from django.http import HttpResponse
from django.shortcuts import render

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.accounts.roles import DESK
from factdesk.checks.correcting import decide_correction
from factdesk.checks.forms import CorrectionForm
from factdesk.checks.models import Claim
from factdesk.checks.suggesting import request_suggestions
from factdesk.checks.views.claims import find_claim
from factdesk.common.forms import attempt
from factdesk.jobs.queues import Queue
from factdesk.jobs.state import PENDING
from factdesk.jobs.status import wait_until, worker_is_alive


def card(claim: Claim) -> dict[str, object]:
    run, history = claim.latest_run, list(claim.corrections.select_related("author"))
    decided = claim.correction if history else None
    quotes = claim.evidence.in_bulk() if run and run.corrections else {}
    suggestions = [
        {"text": each["text"], "evidence": [quotes[pk] for pk in each["evidence"]]}
        for each in (run.corrections if run else [])
    ]
    waiting = bool(run and run.is_correcting) or bool(decided and decided.is_pending)
    return {
        "claim": claim,
        "run": run,
        "suggestions": suggestions,
        "correction": decided,
        "earlier_corrections": [row for row in history if row.text and row != decided],
        # A decision answers the suggestions that were on offer. New ones are offered afresh.
        "is_answered": decided and decided.suggested == [each["text"] for each in suggestions],
        "correction_waits": waiting,
        "correction_stalled": waiting and not worker_is_alive(Queue.CHECKS),
    }


@allow(*DESK)
def correction(request: SignedInRequest, pk: int) -> HttpResponse:
    claim, refusals = find_claim(request, pk), list[str]()
    if "again" in request.POST:
        request_suggestions(claim.latest_run_id)
    elif request.method == "POST":
        refusals = attempt(CorrectionForm(request.POST), partial(decide_correction, claim), request.user)
    else:
        pending = claim.runs.filter(correction_state__in=PENDING), claim.corrections.filter(state__in=PENDING)
        wait_until(lambda: not any(rows.exists() for rows in pending))
    return reply(request, pk, refusals)


def reply(request: SignedInRequest, pk: int, refusals: Sequence[str]) -> HttpResponse:
    context = card(find_claim(request, pk)) | {"correction_refusals": refusals}
    response = render(request, "checks/workspace/correction.html#outcome", context)
    if request.POST.get("outcome") == "edited" and not refusals:
        response["HX-Trigger"] = "saved"
    return response
