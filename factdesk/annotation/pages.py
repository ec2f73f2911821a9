"""The collection's pages as the two tasks show them: a block of sentences at a time, with where each leads."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, TypedDict

from django.db.models import Q

from factdesk.corpus.models import Collection, Sentence, Version
from factdesk.corpus.readers.drafts import Style
from factdesk.corpus.searching import search
from factdesk.corpus.shelves import open_shelf
from ml.pages import Passage
from ml.retrieval.lexical import LexicalIndex
from ml.retrieval.terms import terms, title_key, unqualified
from ml.retrieval.titles import mentions, subjects

# As many as there are keys to tick them with.
BLOCK = 24
LINKS_PER_SENTENCE, NAMESAKES, RESULTS = 12, 8, 8
# As a share of the rarest word's strength. A mention below it is an everyday word that happens to be a title.
LEAST_STRENGTH = 0.15
# As a share of the strongest mention.
CLEAR = 0.35


class Line(TypedDict):
    line: int
    text: str
    is_heading: bool
    links: list[int]


class Block(TypedDict):
    """`earlier` and `later` are lines in the blocks on either side, if there are any."""

    id: int
    title: str
    sentences: list[Line]
    earlier: int | None
    later: int | None


class Library:
    def __init__(self, collection: Collection) -> None:
        self.collection = collection

    @cached_property
    def index(self) -> LexicalIndex:
        return open_shelf(self.collection).lexical

    def namesakes(self, title: str, text: str = "") -> list[Passage]:
        return self.index.titled(title_key(unqualified(title)), terms(f"{title} {text}"), NAMESAKES)

    def titled(self, title: str, text: str = "") -> Passage | None:
        """The page of that very title, or the one that the text spells out most fully, or that fits it best."""

        def fit(passage: Passage) -> tuple[bool, int]:
            return passage.title == title and not text, len(passage.title) * (passage.title in text)

        return max(self.namesakes(title, text), key=fit, default=None)

    def subject_of(self, claim: str) -> Passage | None:
        """Of the titles that it clearly mentions, the first: a claim usually opens with its subject."""
        found, wording = subjects(claim, [self.index]), f" {title_key(claim)} "
        clear = [key for strength, key in found if strength >= CLEAR * found[0].strength]
        first = min(clear, key=lambda key: (wording + f" {key} ").find(f" {key} "), default=None)
        return self.titled(first, claim) if first else None

    def best_match(self, claim: str) -> Passage | None:
        return next(iter(self.index.search(terms(claim), 1)), None)

    def mentioned(self, text: str) -> list[int]:
        least = LEAST_STRENGTH * self.index.rarity("")
        keys = [key for strength, key in mentions(text, [self.index]) if strength >= least]
        return pages_of(self.titled(key, text) for key in keys[:LINKS_PER_SENTENCE])

    def linked(self, sentence: Sentence, has_links: bool) -> list[int]:
        """Where its document has no links, the titles that it mentions stand in for them."""
        links = (sentence.links or [])[:LINKS_PER_SENTENCE]
        found = pages_of(self.titled(title) for _, title in links) if has_links else self.mentioned(sentence.text)
        return [page for page in found if page != sentence.version_id]

    def blocks(self, places: Iterable[tuple[int, int]], *, with_links: bool = False) -> list[Block]:
        """The block around each page's line. A page that is not this collection's is left out."""
        starts = {page: line - line % BLOCK for page, line in places}
        versions = Version.objects.filter(pk__in=starts, document__collection=self.collection)
        titles = dict(versions.values_list("pk", "title"))
        wanted = Q(version__in=[page for page in titles if not starts[page]], line__lt=2 * BLOCK)
        for page in titles:
            if start := starts[page]:
                wanted |= Q(version=page, line__range=(start, start + 2 * BLOCK))
        rows: dict[int, list[Any]] = {page: [] for page in starts if page in titles}
        found = Sentence.objects.filter(wanted).order_by("line")
        for sentence in found.values_list("version_id", "line", "text", "style", "links", named=True):
            rows[sentence.version_id].append(sentence)
        return [self.block(page, titles[page], starts[page], rows[page], with_links) for page in rows]

    def block(self, page: int, title: str, start: int, rows: Sequence[Any], with_links: bool) -> Block:
        has_links = any(row.links for row in rows)
        sentences = [
            Line(
                line=row.line,
                text=row.text,
                is_heading=row.style == Style.HEADING,
                links=self.linked(row, has_links) if with_links else [],
            )
            for row in rows
            if row.line < start + BLOCK and not (row.style == Style.HEADING and row.text == title)
        ]
        later = next((row.line for row in rows if row.line >= start + BLOCK), None)
        return Block(id=page, title=title, sentences=sentences, earlier=start - 1 if start else None, later=later)

    def search(self, query: str) -> list[dict[str, object]]:
        best: dict[int, dict[str, object]] = {}
        for first, *_ in search(query, [self.collection], 4 * RESULTS):
            best.setdefault(
                first.page, {"id": first.page, "title": first.title, "line": first.line, "text": first.text}
            )
        return list(best.values())[:RESULTS]


def pages_of(passages: Iterable[Passage | None]) -> list[int]:
    return list(dict.fromkeys(passage.page for passage in passages if passage))
