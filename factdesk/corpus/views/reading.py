"""The search page, and the reader that shows a sentence in its place."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from factdesk.accounts.access import SignedInRequest, allow
from factdesk.accounts.roles import DESK
from factdesk.common.paging import paginate
from factdesk.corpus import searching
from factdesk.corpus.forms import LineForm, SearchForm
from factdesk.corpus.keeping import kept_path
from factdesk.corpus.models import Collection, Sentence, Version
from factdesk.corpus.readers.drafts import Style
from factdesk.corpus.views.documents import find_version

RESULTS_PER_PAGE = 10
SENTENCES_PER_PAGE = 400


def search_context(request: SignedInRequest) -> dict[str, Any]:
    form = SearchForm(request.GET, person=request.user)
    asked = form.cleaned_data if form.is_valid() else {}
    query = asked.get("q", "")
    collections = list(asked.get("collections") or Collection.objects.searched_by_default())
    return {
        # Unbound, so that the boxes show what was searched even when none was ticked.
        "form": form
        if form.errors
        else SearchForm(person=request.user, initial={"q": query, "collections": collections}),
        "query": query,
        "collections": collections,
        "all_empty": not any(collection.document_count for collection in collections),
    }


@allow(*DESK)
def search(request: SignedInRequest) -> HttpResponse:
    context = search_context(request)
    page = paginate(request, searching.search(context["query"], context["collections"]), RESULTS_PER_PAGE)
    return render(request, "corpus/search.html", context | {"page": page, "results": searching.as_rows(page)})


def cited_line(request: SignedInRequest) -> int | None:
    form = LineForm(request.GET)
    return form.cleaned_data["line"] if form.is_valid() else None


def document_context(version: Version) -> dict[str, object]:
    return {
        "version": version,
        "versions": version.document.versions.order_by("-number"),
        "has_original": kept_path(version.document.collection, version.original_sha256).is_file(),
    }


@allow(*DESK)
def reader(request: SignedInRequest, pk: int) -> HttpResponse:
    version = find_version(request, pk)
    if whole := version.images.filter(is_whole=True).first():
        return redirect(whole)
    sentences, line = version.sentences.filter(image=None).order_by("line"), cited_line(request)
    number = request.GET.get("page") or sentences.filter(line__lt=line or 0).count() // SENTENCES_PER_PAGE + 1
    page = Paginator(sentences, SENTENCES_PER_PAGE).get_page(number)
    context = {
        "page": page,
        "paragraphs": paragraphs(list(page), version.title),
        "images": version.images.all() if page.number == 1 else [],
        "line": line,
    }
    return render(request, "corpus/reader.html", context | document_context(version))


def paragraphs(sentences: list[Sentence], title: str) -> list[list[Sentence]]:
    groups: list[list[Sentence]] = []
    for sentence in sentences:
        if sentence.line == 0 and sentence.style == Style.HEADING and sentence.text == title:
            continue
        if sentence.style or not groups or sentence.place != groups[-1][-1].place:
            groups.append([])
        groups[-1].append(sentence)
    return groups


@allow(*DESK)
def sentence_context(request: SignedInRequest, pk: int) -> HttpResponse:
    sentence = get_object_or_404(Sentence.objects.visible_to(request.user), pk=pk)
    return render(request, "corpus/context.html", {"cited": sentence})
