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
from factdesk.accounts.models import User
from factdesk.accounts.roles import DESK
from factdesk.checks import claims, evidence
from factdesk.checks.forms import AddEvidenceForm, DecisionForm, RunForm, SearchAgainForm, VerdictForm
from factdesk.checks.highlighting import request_highlights
from factdesk.checks.models import Basis, Claim, Decision, Evidence, Run
from factdesk.checks.requesting import request_run
from factdesk.checks.views.claims import find_claim
from factdesk.checks.views.correction import card
from factdesk.checks.views.images import images_card
from factdesk.checks.views.summary import summary_card
from factdesk.common.forms import attempt, draft_saved, refusals_on
from factdesk.corpus import searching
from factdesk.corpus.forms import SearchForm
from factdesk.corpus.models import Intake, OutsideSettings, Trust, Version
from factdesk.corpus.outside.services import offered
from factdesk.corpus.views.intakes import recent_intakes
from factdesk.jobs.queues import Queue
from factdesk.jobs.state import PENDING, State
from factdesk.jobs.status import wait_until, worker_is_alive

# A new run's result is waited for, so that it shows the moment it exists. After that the page polls,
# so that a long queue does not tie up the web server.
FRESH = timedelta(seconds=2)
RESULTS = 8
OVERTAKEN = "Another verdict was recorded while you wrote. Read it, then record yours if it stands."


def analysis(claim: Claim, person: User) -> dict[str, object]:
    run = claim.latest_run
    assert run, "A claim is created together with its first run."
    shown = evidence.shown_evidence(claim)
    scope = {"collections": claim.collections.all(), "earlier_only": claim.earlier_only}
    return (
        card(claim)
        | summary_card(claim)
        | images_card(claim, person)
        | {
            "fresh": timezone.now() - run.created < FRESH,
            "no_worker": (run.is_pending or run.is_highlighting) and not worker_is_alive(Queue.CHECKS),
            "evidence": shown,
            "accepted": sum(item.decision == Decision.ACCEPTED for item in shown),
            "services": offered(OutsideSettings.current()),
            "last_search": claim.runs.filter(basis=Basis.SEARCH, state=State.DONE).first(),
            "fiction": any(item.deciding and item.is_fiction for item in shown),
            "run_form": SearchAgainForm(person=person, initial=scope),
            "unreliable": any(
                i.deciding and i.sentence and i.sentence.version.trust == Trust.UNRELIABLE for i in shown
            ),
            "nothing_to_search": run.state == State.FAILED and not claim.searched_in(),
            "attached": Version.objects.current_in(claim.attachments).order_by("document"),
            "sent_to": claim.attachments.intakes.filter(kind=Intake.Kind.SEARCH).exclude(state=State.QUEUED),
        }
    )


def updates(request: SignedInRequest, pk: int, refusals: Sequence[str] = ()) -> HttpResponse:
    context = analysis(find_claim(request, pk), request.user) | {"refusals": refusals}
    return render(request, "checks/workspace/updates.html", context)


def act(request: SignedInRequest, pk: int, form: Form, action: Callable[..., object]) -> HttpResponse:
    return updates(request, pk, attempt(form, action, request.user))


@allow(*DESK)
def workspace(request: SignedInRequest, pk: int) -> HttpResponse:
    claim = find_claim(request, pk)
    form = VerdictForm(request.POST or None)
    if form.is_valid():
        if form.cleaned_data.pop("seen") == claim.latest_verdict_id:
            with refusals_on(form):
                claims.record_verdict(claim, request.user, **form.cleaned_data)
                draft_saved(request, f"verdict-{pk}")
                return redirect(claim)
        else:
            form.add_error(None, OVERTAKEN)
    context = {"form": form, "verdicts": claim.verdicts.select_related("author")}
    context |= analysis(claim, request.user) | recent_intakes(claim.attachments)
    return render(request, "checks/workspace.html", context)


@allow(*DESK)
def result(request: SignedInRequest, pk: int) -> HttpResponse:
    find_claim(request, pk)
    fresh = Run.objects.filter(claim=pk, state__in=PENDING, created__gt=timezone.now() - FRESH)
    wait_until(lambda: not fresh.exists(), FRESH.total_seconds())
    return updates(request, pk)


@allow(*DESK)
@require_POST
def run_again(request: SignedInRequest, pk: int) -> HttpResponse:
    # Only the form that shows the scope may change it: an unticked box and an absent one look the same.
    form = SearchAgainForm(request.POST, person=request.user) if "scope" in request.POST else RunForm(request.POST)
    return act(request, pk, form, partial(request_run, find_claim(request, pk)))


@allow(*DESK)
@require_POST
def highlight(request: SignedInRequest, pk: int) -> HttpResponse:
    claim = find_claim(request, pk)
    return act(request, pk, Form(request.POST), lambda _: request_highlights(claim))


@allow(*DESK)
@require_POST
def decide(request: SignedInRequest, pk: int) -> HttpResponse:
    item = get_object_or_404(Evidence, pk=pk, claim__in=Claim.objects.visible_to(request.user).values("pk"))
    return act(request, item.claim_id, DecisionForm(request.POST), partial(evidence.decide, item))


@allow(*DESK)
@require_POST
def add_evidence(request: SignedInRequest, pk: int) -> HttpResponse:
    return act(request, pk, AddEvidenceForm(request.POST), partial(evidence.add_evidence, find_claim(request, pk)))


@allow(*DESK)
def find_evidence(request: SignedInRequest, pk: int) -> HttpResponse:
    claim = find_claim(request, pk)
    form = SearchForm(request.GET, person=request.user)
    query = form.cleaned_data["q"] if form.is_valid() else ""
    collections = claim.searched_in()
    context = {
        "claim": claim,
        "query": query,
        "errors": form.errors.get("q"),
        "collections": collections,
        "results": searching.as_rows(searching.search(query, collections, RESULTS, claim.cut_off)),
        "held": set(claim.evidence.filter(decision=Decision.ACCEPTED).values_list("sentence", flat=True)),
    }
    return render(request, "checks/workspace/found.html", context)
