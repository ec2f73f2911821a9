"""Work going into a project, and the data set coming out."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.annotation.exporting.dataset import Dataset
from factdesk.annotation.exporting.files import export_response
from factdesk.annotation.finding import LEAD, find_project
from factdesk.annotation.forms import ExportForm, SampleForm, UploadForm
from factdesk.annotation.importing import uploads
from factdesk.annotation.planning import sample_sentences
from factdesk.common.forms import refusals_on
from factdesk.jobs.queues import Queue
from factdesk.jobs.status import worker_is_alive

UPLOADS_SHOWN = 10


@allow(LEAD)
def add_work(request: SignedInRequest, pk: int) -> HttpResponse:
    project, is_sample = find_project(request.user, pk), "count" in request.POST
    sample = SampleForm(request.POST if is_sample else None)
    upload = UploadForm(request.POST, request.FILES) if request.method == "POST" and not is_sample else UploadForm()
    if sample.is_valid():
        with refusals_on(sample):
            found = sample_sentences(project, **sample.cleaned_data)
            short = " That is all there are." if found < sample.cleaned_data["count"] else ""
            messages.success(request, f"{found:,} sentence{pluralize(found, ' is,s are')} ready for writers.{short}")
            return redirect("project_add", pk)
    if upload.is_valid():
        with refusals_on(upload):
            uploads.add_upload(project, **upload.cleaned_data)
            return redirect("project_add", pk)
    recent = list(project.uploads.all()[:UPLOADS_SHOWN])
    is_busy = any(row.is_pending for row in recent)
    context = {"project": project, "sample": sample, "upload": upload, "uploads": recent, "is_busy": is_busy}
    context["no_worker"] = is_busy and not all(map(worker_is_alive, [Queue.SOURCES, Queue.BULK]))
    return render(request, "annotation/add.html#uploads" if request.htmx else "annotation/add.html", context)


@allow(LEAD)
@require_POST
def cancel_upload(request: SignedInRequest, pk: int, upload_id: int) -> HttpResponse:
    uploads.cancel_upload(get_object_or_404(find_project(request.user, pk).uploads, pk=upload_id))
    return redirect("project_add", pk)


@allow(LEAD)
def export(request: SignedInRequest, pk: int) -> HttpResponseBase:
    project = find_project(request.user, pk)
    form = ExportForm({"dev": Dataset.dev, "test": Dataset.test, "balance": Dataset.balance} | request.GET.dict())
    context = {"project": project, "form": form}
    if form.is_valid():
        with refusals_on(form):
            dataset = Dataset(project, **form.cleaned_data)
            if "file" in request.GET:
                return export_response(dataset, request.GET["file"])
            context["counts"] = dataset.counts()
    return render(request, "annotation/export.html", context)
