"""The workspace's summary card, which arrives after the verdict and is replaced alone."""

from django.http import HttpResponse
from django.shortcuts import render

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.accounts.roles import DESK
from factdesk.checks.models import Claim, Summary
from factdesk.checks.summarizing import request_summary
from factdesk.checks.summary_text import draft
from factdesk.checks.views.claims import find_claim
from factdesk.jobs.queues import Queue
from factdesk.jobs.state import PENDING
from factdesk.jobs.status import wait_until, worker_is_alive


def summary_card(claim: Claim) -> dict[str, object]:
    found = Summary.objects.filter(run=claim.latest_run_id).select_related("run__claim").first()
    return {
        "claim": claim,
        "run": claim.latest_run,
        "summary": found,
        "cited": found and found.cited(),
        "draft": found and draft(found),
        "summary_stalled": found and found.is_pending and not worker_is_alive(Queue.CHECKS),
    }


@allow(*DESK)
def summary(request: SignedInRequest, pk: int) -> HttpResponse:
    claim = find_claim(request, pk)
    if request.method == "POST":
        request_summary(claim.latest_run_id)
    pending = Summary.objects.filter(run=claim.latest_run_id, state__in=PENDING)
    wait_until(lambda: not pending.exists())
    return render(request, "checks/workspace/summary.html", summary_card(find_claim(request, pk)))
