from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.accounts.roles import DESK, Role
from factdesk.common.forms import refusals_as_messages, refusals_on
from factdesk.common.paging import paginate
from factdesk.corpus import collections
from factdesk.corpus.filters import CollectionFilter, DocumentFilter
from factdesk.corpus.forms import CollectionForm, EditCollectionForm
from factdesk.corpus.models import Collection, Image, Version
from factdesk.corpus.shelves import coverage, open_shelf
from factdesk.corpus.views.intakes import recent_intakes


def find_collection(request: SignedInRequest, pk: int) -> Collection:
    return get_object_or_404(Collection.objects.offered_to(request.user), pk=pk)


@allow(*DESK)
def collection_list(request: SignedInRequest) -> HttpResponse:
    form = CollectionForm(request.POST or None)
    if form.is_valid():
        with refusals_on(form):
            return redirect(collections.create_collection(by=request.user, **form.cleaned_data))
    filters = CollectionFilter(request.GET, Collection.objects.offered_to(request.user))
    context = {"form": form, "filters": filters.form, "page": paginate(request, filters.qs)}
    return render(request, "corpus/collections.html", context)


@allow(*DESK)
def collection_page(request: SignedInRequest, pk: int) -> HttpResponse:
    collection = find_collection(request, pk)
    versions = Version.objects.latest_in(collection).select_related("document__collection", "publisher")
    filters = DocumentFilter(request.GET, versions.order_by("-document"))
    context = {
        "coverage": coverage(collection, open_shelf(collection)),
        "images": Image.objects.current_in([collection]),
        "may_manage": collections.may_manage(collection, request.user),
        "filters": filters.form,
        "page": paginate(request, filters.qs),
    }
    return render(request, "corpus/collection.html", context | recent_intakes(collection))


@allow(*DESK)
def edit_collection(request: SignedInRequest, pk: int) -> HttpResponse:
    collection = find_collection(request, pk)
    form = EditCollectionForm(request.POST or None, initial=model_to_dict(collection, CollectionForm.base_fields))
    if form.is_valid():
        with refusals_on(form):
            return redirect(collections.update_collection(collection, request.user, **form.cleaned_data))
    return render(request, "corpus/edit_collection.html", {"collection": collection, "form": form})


@allow(Role.EDITOR)
def remove_collection(request: SignedInRequest, pk: int) -> HttpResponse:
    collection = find_collection(request, pk)
    if request.method != "POST":
        return render(request, "corpus/remove_collection.html", {"collection": collection})
    with refusals_as_messages(request):
        collections.remove_collection(collection)
        messages.success(request, f"{collection} is removed.")
    return redirect("collections")
