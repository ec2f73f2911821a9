from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.accounts.roles import DESK, Role
from factdesk.common.forms import refusals_as_messages, refusals_on
from factdesk.common.paging import paginate
from factdesk.corpus import collections, uploads
from factdesk.corpus.filters import CollectionFilter, DocumentFilter
from factdesk.corpus.forms import CollectionForm, UploadForm
from factdesk.corpus.models import Collection, Version
from factdesk.corpus.shelves import coverage, open_shelf
from factdesk.corpus.views.uploads import recent_uploads


@allow(*DESK)
def collection_list(request: SignedInRequest) -> HttpResponse:
    form = CollectionForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            return redirect(collections.create_collection(**form.cleaned_data))
    filters = CollectionFilter(request.GET, Collection.objects.all())
    context = {"form": form, "filters": filters.form, "page": paginate(request, filters.qs)}
    return render(request, "corpus/collections.html", context)


@allow(*DESK)
def collection_page(request: SignedInRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        for file in form.cleaned_data["sources"]:
            with refusals_as_messages(request):
                uploads.upload(collection, file, request.user)
        return redirect(collection)
    filters = DocumentFilter(request.GET, Version.objects.current_in(collection).order_by("-document"))
    context = {
        "collection": collection,
        "coverage": coverage(collection, open_shelf(collection)),
        "form": form,
        "filters": filters.form,
        "page": paginate(request, filters.qs),
    }
    return render(request, "corpus/collection.html", context | recent_uploads(collection))


@allow(Role.EDITOR)
def remove_collection(request: SignedInRequest, pk: int) -> HttpResponse:
    collection = get_object_or_404(Collection, pk=pk, is_demo=False)
    if request.method != "POST":
        return render(request, "corpus/remove_collection.html", {"collection": collection})
    collections.remove_collection(collection)
    messages.success(request, f"{collection} is removed.")
    return redirect("collections")
