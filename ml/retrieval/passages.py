"""Passages for a claim: by title, by BM25 and by meaning, fused by rank (Thorne, section 3.4.1)."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

import numpy as np

from ml.pages import Passage
from ml.retrieval.copies import once_each, passage_copy_key
from ml.retrieval.dense import DenseIndex
from ml.retrieval.lexical import LexicalIndex
from ml.retrieval.strangers import is_about_another
from ml.retrieval.terms import terms
from ml.retrieval.titles import subjects

MENTIONS = 3
PASSAGES_PER_MENTION = 5
BM25_PASSAGES = 5
DENSE_PASSAGES = 3
SPARES = 10
# So few, as in a claim's own files, are all read: five that agree must not hide the one that does not.
FEW_PASSAGES = 30
# Searching by meaning is kept for claims that no named page covers this share of.
ENOUGH_COVERAGE = 0.5
# Reciprocal rank fusion. The usual 60 is for long lists, and would flatten these.
RANK_OFFSET = 2


@dataclass(frozen=True)
class Shelf:
    """One collection's indexes. It may have no vectors yet. What `is_attached` was brought for this very claim."""

    lexical: LexicalIndex
    dense: DenseIndex
    is_attached: bool = False

    def before(self, day: date | None) -> "Shelf":
        return replace(self, lexical=self.lexical.before(day)) if day else self

    def admits(self, passage: Passage, claim: str) -> bool:
        return self.is_attached or not is_about_another(passage, claim)

    def without_vectors(self) -> int:
        return self.lexical.count_after(self.dense.last_key())


@dataclass
class Hit:
    """`link` is 1 for the page that the claim most clearly names, and 0 for one that it does not name."""

    passage: Passage
    fused: float = 0.0
    link: float = 0.0
    shelf: int = 0
    routes: set[str] = field(default_factory=set)


def find_passages(
    claim: str,
    shelves: Sequence[Shelf],
    embed: Callable[[str], np.ndarray] | None = None,
    limit: int = BM25_PASSAGES,
) -> list[Hit]:
    """Without `embed` it is a person's search, by titles and words, from which nothing is held back."""
    if not shelves:
        return []
    wanted = terms(claim)
    hits: dict[int, Hit] = {}

    def merge(route: str, passages: Iterable[Passage], shelf: int = 0, link: float = 0.0) -> None:
        for rank, passage in enumerate(passages):
            hit = hits.setdefault(passage.key, Hit(passage, shelf=shelf))
            if route not in hit.routes:
                hit.fused += (link or 1) * RANK_OFFSET / (RANK_OFFSET + rank)
            hit.link = max(hit.link, link)
            hit.routes.add(route)

    named = subjects(claim, [shelf.lexical for shelf in shelves])[:MENTIONS]
    for number, shelf in enumerate(shelves):
        for strength, key in named:
            merge("title", titled(shelf.lexical, key, wanted), number, strength / named[0].strength)
        most = max(limit, FEW_PASSAGES) if len(shelf.lexical) <= FEW_PASSAGES else limit
        # With spares, or five copies of one wire story would be all that was found.
        matching = [p for p in shelf.lexical.search(wanted, SPARES + most) if not embed or shelf.admits(p, claim)]
        merge("words", once_each(matching, passage_copy_key)[:most], number)
    covered = any(hit.link and coverage(wanted, hit.passage) > ENOUGH_COVERAGE for hit in hits.values())
    if embed and not covered and any(shelf.dense.last_key() for shelf in shelves):
        merge("meaning", nearest(claim, embed(claim), shelves))
    ordered = sorted(hits.values(), key=lambda hit: -hit.fused)
    return once_each(ordered, lambda hit: passage_copy_key(hit.passage))


def titled(index: LexicalIndex, key: str, wanted: frozenset[str]) -> list[Passage]:
    """A page's opening says what its subject is, so it comes along even when it shares no word."""
    best = index.titled(key, wanted, PASSAGES_PER_MENTION)
    opened = {passage.page for passage in best if passage.opens_page}
    lacking = sorted({passage.page for passage in best} - opened)
    return best + list(filter(None, map(index.opening, lacking)))


def coverage(wanted: frozenset[str], passage: Passage) -> float:
    return len(wanted & terms(passage.text)) / max(len(wanted), 1)


def nearest(claim: str, vector: np.ndarray, shelves: Sequence[Shelf]) -> list[Passage]:
    # Vectors of replaced versions stay behind and resolve to nothing, so ask for spares.
    scored = [
        (similarity, passage)
        for shelf in shelves
        for similarity, key in shelf.dense.search(vector, 10 * DENSE_PASSAGES)
        if (passage := shelf.lexical.get(key)) and shelf.admits(passage, claim)
    ]
    ordered = [passage for _, passage in sorted(scored, key=lambda pair: -pair[0])]
    return once_each(ordered, passage_copy_key)[:DENSE_PASSAGES]
