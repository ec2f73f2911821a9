"""Sentence selection: a shortlist by cheap signs, then the cross-encoder (Thorne, section 3.5.4)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ml.pages import Sentence
from ml.retrieval.candidates import Candidate, Signs
from ml.retrieval.copies import once_each, sentence_copy_key
from ml.runtime.model import Model

SHORTLIST = 12
# Passages found by meaning may share no word with the claim, so the shortlist would drop them.
SHORTLIST_BY_MEANING = 12
# An encyclopaedia's page that the claim names must not crowd out the journalist's own file.
SHORTLIST_PER_SHELF = 5

# Both were fitted to the gold sentences of FEVER's tuning claims by softmax regression, and rounded.
SHORTLIST_WEIGHTS = Signs(
    shared=4.7, shared_beyond_title=2.4, link=1.7, linked_opening=1.2, title_in_claim=1.1, fused=1.2
)
# In units of the cross-encoder's logit.
BONUS_WEIGHTS = Signs(shared=0, shared_beyond_title=1.8, link=1.5, linked_opening=0.9, title_in_claim=2.3, fused=0)


@dataclass(frozen=True)
class Ranked:
    """`relevance` is the cross-encoder's logit; `score` adds the bonus for the other signs."""

    sentence: Sentence
    relevance: float
    score: float


def shortlist(found: Sequence[Candidate], admits: Callable[[Sentence], bool]) -> list[Candidate]:
    ordered = sorted(found, key=lambda candidate: -np.dot(SHORTLIST_WEIGHTS, candidate.signs))
    refused = {sentence_copy_key(c.sentence) for c in ordered if not admits(c.sentence)}
    distinct = once_each(ordered, lambda c: sentence_copy_key(c.sentence))
    ordered = [c for c in distinct if not refused or sentence_copy_key(c.sentence) not in refused]
    by_meaning = sorted((c for c in ordered[SHORTLIST:] if c.by_meaning), key=lambda c: -c.signs.fused)
    shelves = sorted({c.shelf for c in ordered})
    of_each = [c for shelf in shelves for c in [c for c in ordered if c.shelf == shelf][:SHORTLIST_PER_SHELF]]
    return once_each(ordered[:SHORTLIST] + by_meaning[:SHORTLIST_BY_MEANING] + of_each, id)


def rank(ranker: Model, claims: Sequence[str], lists: Sequence[Sequence[Candidate]]) -> list[list[Ranked]]:
    """Each claim's sentences, best first. All the claims go through the model together."""
    pairs = [(claim, c.sentence.with_title()) for claim, found in zip(claims, lists, strict=True) for c in found]
    logits = iter(ranker(pairs)[:, -1].tolist())
    rankings = []
    for found in lists:
        ranked = [
            Ranked(c.sentence, logit, logit + float(np.dot(BONUS_WEIGHTS, c.signs)))
            for c, logit in zip(found, islice(logits, len(found)), strict=True)
        ]
        rankings.append(sorted(ranked, key=lambda item: -item.score))
    return rankings
