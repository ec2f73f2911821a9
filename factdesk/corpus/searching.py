"""The search box. It runs in the web process, so it goes by words and titles and loads no model."""

from collections.abc import Sequence
from datetime import date

from factdesk.corpus.models import Collection, Sentence
from factdesk.corpus.shelves import open_shelf
from ml import pages
from ml.retrieval.passages import find_passages
from ml.retrieval.terms import terms

MAX_QUERY = 1000
MAX_RESULTS = 200
SENTENCES_PER_RESULT = 2


def search(
    query: str, collections: Sequence[Collection], limit: int = MAX_RESULTS, before: date | None = None
) -> list[list[pages.Sentence]]:
    """Each matching passage's best sentences, best passage first."""
    wanted = terms(query)
    hits = find_passages(query, [open_shelf(collection).before(before) for collection in collections], limit=limit)
    return [best_sentences(hit.passage, wanted) for hit in hits[:limit]]


def best_sentences(passage: pages.Passage, wanted: frozenset[str]) -> list[pages.Sentence]:
    title = terms(passage.title)

    def match(sentence: pages.Sentence) -> tuple[int, int]:
        shared = wanted & terms(sentence.text)
        return len(shared - title), len(shared)

    best, *rest = sorted(passage.sentences, key=match, reverse=True)[:SENTENCES_PER_RESULT]
    return sorted([best, *(s for s in rest if any(match(s)))], key=lambda sentence: sentence.line)


def as_rows(found: Sequence[Sequence[pages.Sentence]]) -> list[list[Sentence]]:
    """Only for the results that are shown. What has since been removed drops out."""
    rows = Sentence.objects.matching([sentence for group in found for sentence in group])
    groups = ([rows[s.page, s.line] for s in group if (s.page, s.line) in rows] for group in found)
    return [group for group in groups if group]
