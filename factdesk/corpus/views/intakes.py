from datetime import timedelta

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.accounts.roles import DESK
from factdesk.common.forms import refusals_on
from factdesk.corpus import uploads
from factdesk.corpus.forms import NewVersionForm
from factdesk.corpus.models import Collection, Document, Upload
from factdesk.jobs.queues import Queue
from factdesk.jobs.state import PENDING
from factdesk.jobs.status import worker_is_alive

UPLOADS_SHOWN = 100


def recent_uploads(collection: Collection) -> dict[str, object]:
    today = timezone.now() - timedelta(days=1)
    rows = list(collection.uploads.filter(Q(state__in=PENDING) | Q(created__gt=today))[:UPLOADS_SHOWN])
    reading = any(row.is_pending for row in rows)
    return {"uploads": rows, "reading": reading, "no_worker": reading and not worker_is_alive(Queue.BULK)}


@allow(*DESK)
def upload_progress(request: SignedInRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    context = recent_uploads(collection)
    response = render(request, "corpus/collection.html#uploads", context | {"collection": collection})
    return response if context["reading"] else trigger_client_event(response, "uploads-read")


@allow(*DESK)
@require_POST
def cancel_upload(request: SignedInRequest, pk: int) -> HttpResponse:
    row = get_object_or_404(Upload, pk=pk)
    uploads.cancel(row)
    return redirect(row.collection)


@allow(*DESK)
def new_version(request: SignedInRequest, pk: int) -> HttpResponse:
    document = get_object_or_404(Document, pk=pk)
    form = NewVersionForm(request.POST, request.FILES) if request.method == "POST" else NewVersionForm()
    if form.is_valid():
        with refusals_on(form):
            uploads.upload(document.collection, form.cleaned_data["file"], request.user, replaces=document)
            return redirect(document.collection)
    context = {"form": form, "version": document.versions.get(is_current=True)}
    return render(request, "corpus/new_version.html", context)
