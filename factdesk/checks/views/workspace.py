"""A claim's page. Its parts arrive through htmx, and none of them touches the verdict being typed."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial

from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.accounts.roles import DESK
from factdesk.checks import claims, evidence
from factdesk.checks.forms import AddEvidenceForm, DecisionForm, RunForm, VerdictForm
from factdesk.checks.models import Basis, Claim, Decision, Evidence, Run
from factdesk.common.forms import draft_saved, refusals_on
from factdesk.corpus import searching
from factdesk.corpus.forms import SearchForm
from factdesk.corpus.models import Collection
from factdesk.jobs.queues import Queue
from factdesk.jobs.state import PENDING, State
from factdesk.jobs.status import wait_until, worker_is_alive

# A new run's result is waited for, so that it shows the moment it exists. After that the page polls,
# so that a long queue does not tie up the web server.
FRESH = timedelta(seconds=2)
RESULTS = 8


def find_claim(pk: int) -> Claim:
    return get_object_or_404(Claim.objects.for_listing(), pk=pk)


def analysis(claim: Claim) -> dict[str, object]:
    run = claim.latest_run
    assert run, "A claim is created together with its first run."
    shown = evidence.shown_evidence(claim)
    return {
        "claim": claim,
        "run": run,
        "fresh": timezone.now() - run.created < FRESH,
        "no_worker": run.is_pending and not worker_is_alive(Queue.CHECKS),
        "evidence": shown,
        "accepted": sum(item.decision == Decision.ACCEPTED for item in shown),
        "last_search": claim.runs.filter(basis=Basis.SEARCH, state=State.DONE).first(),
        "fiction": any(item.deciding and item.is_fiction for item in shown),
        "run_form": RunForm(initial={"collections": claim.collections.all()}),
    }


def updates(request: SignedInRequest, pk: int, refusals: Sequence[str] = ()) -> HttpResponse:
    return render(request, "checks/workspace/updates.html", analysis(find_claim(pk)) | {"refusals": refusals})


def act(request: SignedInRequest, pk: int, form_class: type[Form], action: Callable[..., object]) -> HttpResponse:
    form = form_class(request.POST)
    if form.is_valid():
        with refusals_on(form):
            action(request.user, **form.cleaned_data)
    return updates(request, pk, [str(message) for errors in form.errors.values() for message in errors])


@allow(*DESK)
def workspace(request: SignedInRequest, pk: int) -> HttpResponse:
    claim = find_claim(pk)
    form = VerdictForm(request.POST or None)
    if form.is_valid():
        if form.cleaned_data.pop("seen") == claim.latest_verdict_id:
            claims.record_verdict(claim, request.user, **form.cleaned_data)
            draft_saved(request, f"verdict-{pk}")
            return redirect(claim)
        form.add_error(None, "Another verdict was recorded while you wrote. Read it, then record yours if it stands.")
    context = {"form": form, "verdicts": claim.verdicts.select_related("author")}
    return render(request, "checks/workspace.html", analysis(claim) | context)


@allow(*DESK)
def result(request: SignedInRequest, pk: int) -> HttpResponse:
    fresh = Run.objects.filter(claim=pk, state__in=PENDING, created__gt=timezone.now() - FRESH)
    wait_until(lambda: not fresh.exists(), FRESH.total_seconds())
    return updates(request, pk)


@allow(*DESK)
@require_POST
def run_again(request: SignedInRequest, pk: int) -> HttpResponse:
    return act(request, pk, RunForm, partial(claims.request_run, find_claim(pk)))


@allow(*DESK)
@require_POST
def decide(request: SignedInRequest, pk: int) -> HttpResponse:
    item = get_object_or_404(Evidence, pk=pk)
    return act(request, item.claim_id, DecisionForm, partial(evidence.decide, item))


@allow(*DESK)
@require_POST
def add_evidence(request: SignedInRequest, pk: int) -> HttpResponse:
    return act(request, pk, AddEvidenceForm, partial(evidence.add_evidence, find_claim(pk)))


@allow(*DESK)
def find_evidence(request: SignedInRequest, pk: int) -> HttpResponse:
    claim = find_claim(pk)
    form = SearchForm(request.GET)
    query = form.cleaned_data["q"] if form.is_valid() else ""
    collections = list(claim.collections.all()) or Collection.objects.searched_by_default()
    context = {
        "claim": claim,
        "query": query,
        "errors": form.errors.get("q"),
        "collections": collections,
        "results": searching.as_rows(searching.search(query, collections, RESULTS)),
        "held": set(claim.evidence.filter(decision=Decision.ACCEPTED).values_list("sentence", flat=True)),
    }
    return render(request, "checks/workspace/found.html", context)
