"""Deleting and purging a document. They are here because they first show the checks that quote it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.accounts.roles import DESK, Role
from factdesk.checks import purging
from factdesk.common.paging import paginate
from factdesk.corpus import documents
from factdesk.corpus.models import Version
from factdesk.corpus.views.documents import find_version


def confirmation(request: SignedInRequest, version: Version, template: str) -> HttpResponse:
    quoting = purging.claims_quoting(version.document, request.user)
    return render(request, template, {"version": version, "page": paginate(request, quoting)})


@allow(*DESK)
def delete_document(request: SignedInRequest, pk: int) -> HttpResponse:
    version = find_version(request, pk)
    if request.method != "POST":
        return confirmation(request, version, "checks/delete_document.html")
    documents.delete_document(version.document)
    messages.success(request, f"{version} is deleted.")
    return redirect(version.document.collection)


@allow(Role.ADMIN)
def purge_document(request: SignedInRequest, pk: int) -> HttpResponse:
    version = find_version(request, pk)
    if request.method != "POST":
        return confirmation(request, version, "checks/purge_document.html")
    purging.purge_document(version.document)
    messages.success(request, "The document is purged.")
    return redirect(version.document.collection if request.user.on_desk else "home")
