"""Adding sources and watching them arrive. A collection's page and a claim's page share this."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial

from django.db.models import Q
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.accounts.roles import DESK
from factdesk.common.forms import attempt
from factdesk.corpus import intakes
from factdesk.corpus.forms import ACCEPT, SourcesForm
from factdesk.corpus.models import Collection, Intake
from factdesk.jobs.queues import Queue
from factdesk.jobs.state import PENDING
from factdesk.jobs.status import worker_is_alive

INTAKES_SHOWN = 500
RECENT = timedelta(days=1)


def recent_intakes(collection: Collection) -> dict[str, object]:
    recent = Q(state__in=PENDING) | Q(created__gt=timezone.now() - RECENT)
    rows = list(collection.intakes.filter(recent)[:INTAKES_SHOWN])
    arriving = any(row.is_pending for row in rows)
    return {
        "collection": collection,
        "intakes": rows,
        "arriving": arriving,
        # Those whose text is in while their images are still being read.
        "partly_in": sum(row.is_pending and bool(row.outcome) for row in rows),
        "no_reader": arriving and not worker_is_alive(Queue.SOURCES),
        **ACCEPT,
    }


def show_intakes(request: SignedInRequest, collection: Collection, refusals: Sequence[str] = ()) -> HttpResponse:
    context = recent_intakes(collection)
    response = render(request, "corpus/intakes.html", context | {"refusals": refusals})
    if refusals:
        return response
    response = trigger_client_event(response, "sources-taken") if request.method == "POST" else response
    is_news = not context["arriving"] or str(context["partly_in"]) != request.GET.get("partly_in", "0")
    return trigger_client_event(response, "sources-arrived", {"target": "body"}) if is_news else response


def take(request: SignedInRequest, collection: Collection, form: Form, action: Callable[..., object]) -> HttpResponse:
    return show_intakes(request, collection, attempt(form, action, request.user))


@allow(*DESK)
@require_POST
def add_sources(request: SignedInRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection.objects.offered_to(request.user), pk=pk)
    form = SourcesForm(request.POST, request.FILES)
    return take(request, collection, form, partial(intakes.add_sources, collection))


@allow(*DESK)
def intake_progress(request: SignedInRequest, pk: int) -> HttpResponse:
    return show_intakes(request, get_object_or_404(Collection.objects.visible_to(request.user), pk=pk))


@allow(*DESK)
@require_POST
def cancel_intake(request: SignedInRequest, pk: int) -> HttpResponse:
    row = get_object_or_404(Intake.objects.visible_to(request.user), pk=pk)
    intakes.cancel(row)
    return show_intakes(request, row.collection)
