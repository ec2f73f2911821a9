"""A document's details, new versions and files."""

from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.accounts.roles import DESK
from factdesk.common.forms import refusals_on
from factdesk.corpus import documents, intakes
from factdesk.corpus.downloads import original_response
from factdesk.corpus.forms import DetailsForm, NewVersionForm
from factdesk.corpus.models import Version


def find_version(request: SignedInRequest, pk: int) -> Version:
    return get_object_or_404(Version.objects.visible_to(request.user), pk=pk)


@allow(*DESK)
def edit_details(request: SignedInRequest, pk: int) -> HttpResponse:
    version = find_version(request, pk)
    form = DetailsForm(request.POST or None, initial=documents.details_of(version))
    if form.is_valid():
        with refusals_on(form):
            documents.describe_version(version, **form.cleaned_data)
            return redirect(version)
    return render(request, "corpus/edit_details.html", {"form": form, "version": version})


@allow(*DESK)
def new_version(request: SignedInRequest, pk: int) -> HttpResponse:
    version = find_version(request, pk)
    form = NewVersionForm(request.POST, request.FILES) if request.method == "POST" else NewVersionForm()
    if form.is_valid():
        with refusals_on(form):
            document = version.document
            intakes.add_sources(document.collection, request.user, files=[form.cleaned_data["file"]], replaces=document)
            return redirect(document.collection)
    return render(request, "corpus/new_version.html", {"form": form, "version": version})


@allow(*DESK)
def original(request: SignedInRequest, pk: int) -> FileResponse:
    return original_response(find_version(request, pk), request.user)
