"""Evidence in FEVER's shape: groups of [annotation id, evidence id, page, line]."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from django.db.models import QuerySet

from factdesk.annotation.models import Task
from factdesk.annotation.vocabulary import Answer
from factdesk.corpus.models import Sentence, Version

EARLIER = "_-LRB-version_"

# A page is a version's id, or the name of an imported page that the collection lacks.
Place = tuple[int | str, int]
Group = list[list[Any]]


class Quote(NamedTuple):
    title: str
    line: int
    text: str


def groups_of(task: Task) -> Iterator[tuple[str, Group]]:
    """Each with its stance. FEVER gives "not enough info" one entry, with no page."""
    if task.answer == Answer.NOT_ENOUGH_INFO:
        yield task.answer, [[task.pk, None, None, None]]
    for number, group in enumerate((task.work or {}).get("groups", []), 1):
        yield group["label"], [[task.pk, number, page, line] for page, line in group["sentences"]]


def places(group: Group) -> frozenset[Place]:
    return frozenset((page, line) for _, _, page, line in group if page is not None)


def distinct(groups: Iterable[Group]) -> list[Group]:
    first: dict[frozenset[Place], Group] = {}
    for group in groups:
        first.setdefault(places(group), group)
    return list(first.values())


def versions_in(groups: Iterable[Group]) -> set[int]:
    return {page for group in groups for _, _, page, _ in group if isinstance(page, int)}


def quotes(collection: int, wanted: Collection[Place]) -> dict[Place, Quote]:
    """Where the collection has no such sentence, the text is empty. A draft may name any page at all."""
    pages, lines = {page for page, _ in wanted if isinstance(page, int)}, {line for _, line in wanted}
    rows = Sentence.objects.filter(version__document__collection=collection, version__in=pages, line__in=lines)
    found: dict[Place, Quote] = {
        (page, line): Quote(title, line, text)
        for page, line, title, text in rows.values_list("version", "line", "version__title", "text")
    }
    return {
        (page, line): found.get((page, line)) or Quote(page if isinstance(page, str) else "", line, "")
        for page, line in wanted
    }


def quoted(collection: int, groups: Iterable[Group]) -> list[list[Quote]]:
    ordered = [[(page, line) for _, _, page, line in group if page is not None] for group in groups]
    texts = quotes(collection, {place for group in ordered for place in group})
    return [[texts[place] for place in group] for group in ordered]


def cited_as(name: str) -> str:
    """FEVER's scorer compares names byte for byte, with accents decomposed."""
    return unicodedata.normalize("NFD", name)


def names_of(versions: QuerySet[Version]) -> dict[int, str]:
    """An earlier version's lines are not the current one's, so it is a page of its own."""
    rows = versions.values_list("pk", "document__name", "is_current", "number")
    return {pk: cited_as(name if is_current else f"{name}{EARLIER}{n}-RRB-") for pk, name, is_current, n in rows}


def named(group: Group, names: dict[int, str]) -> Group:
    return [[a, b, cited_as(page) if isinstance(page, str) else names.get(page), line] for a, b, page, line in group]
