"""Sentence selection: a shortlist by cheap signs, then the cross-encoder (Thorne, section 3.5.4)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ml.pages import Sentence
from ml.retrieval.candidates import Candidate, Signs
from ml.retrieval.copies import once_each, sentence_copy_key
from ml.runtime.model import Model

SHORTLIST = 16
# Where the claim names its page, the cheap signs are reliable, and what trails by this much is not ranked.
FEWEST, CLEAR_LEAD = 6, 5
RIVAL_SHARE = 0.8
# So few, as in a claim's own files, are not worth the risk of cutting.
FEW_CANDIDATES = 20
# Passages found by meaning may share no word with the claim, so the shortlist would drop them.
SHORTLIST_BY_MEANING = 12
# An encyclopaedia's page that the claim names must not crowd out the journalist's own file.
SHORTLIST_PER_SHELF = 5

# Both are fitted by `python -m benchmarks.fit_ranking`.
SHORTLIST_WEIGHTS = Signs(
    shared=8.6, shared_beyond_title=1.6, link=3, linked_opening=1.8, title_in_claim=1.8, fused=0.3
)
# In units of the cross-encoder's logit.
BONUS_WEIGHTS = Signs(shared=0, shared_beyond_title=1.5, link=1.4, linked_opening=1.3, title_in_claim=2.6, fused=0)


@dataclass(frozen=True)
class Ranked:
    """`relevance` is the cross-encoder's logit; `score` adds the bonus for the other signs.

    `leans_on` is the sentence without which this one says nothing of the claim: its antecedent, or a hop's bridge.
    `is_named` says that the claim names its page. `denial` is where its source calls it false.
    """

    sentence: Sentence
    relevance: float
    score: float
    leans_on: Sentence | None = None
    is_hop: bool = False
    is_named: bool = False
    denial: Sentence | None = None


def promise(candidate: Candidate) -> float:
    return float(np.dot(SHORTLIST_WEIGHTS, candidate.signs))


def admitted(found: Sequence[Candidate], admits: Callable[[Sentence], bool]) -> list[Candidate]:
    """The most promising first, one copy of each. To reject a sentence is to reject its copies."""
    ordered = sorted(found, key=lambda candidate: -promise(candidate))
    refused = {sentence_copy_key(c.sentence) for c in ordered if not admits(c.sentence)}
    ordered = [replace(c, antecedent=None) if c.antecedent and not admits(c.antecedent) else c for c in ordered]
    ordered = [replace(c, denial=None) if c.denial and not admits(c.denial) else c for c in ordered]
    distinct = once_each(ordered, lambda c: sentence_copy_key(c.sentence))
    return [c for c in distinct if not refused or sentence_copy_key(c.sentence) not in refused]


def shortlist(found: Sequence[Candidate], admits: Callable[[Sentence], bool]) -> list[Candidate]:
    ordered = admitted(found, admits)
    likely = ordered[:SHORTLIST]
    if len(ordered) > FEW_CANDIDATES and likely[0].signs.link:
        floor = promise(likely[0]) - CLEAR_LEAD
        # Another source that shares as many words trails only because it is not the named page.
        rivals = [c for c in likely if c.signs.shared >= RIVAL_SHARE * likely[0].signs.shared and not c.signs.link]
        likely = [c for n, c in enumerate(likely) if n < FEWEST or promise(c) > floor or c.by_meaning or c in rivals]
    by_meaning = sorted((c for c in ordered[SHORTLIST:] if c.by_meaning), key=lambda c: -c.signs.fused)
    shelves = sorted({c.shelf for c in ordered})
    of_each = [c for shelf in shelves for c in [c for c in ordered if c.shelf == shelf][:SHORTLIST_PER_SHELF]]
    return once_each(likely + by_meaning[:SHORTLIST_BY_MEANING] + of_each, id)


def rank(ranker: Model, claims: Sequence[str], lists: Sequence[Sequence[Candidate]]) -> list[list[Ranked]]:
    """Each claim's sentences, best first. All the claims go through the model together."""
    pairs = [(claim, c.text) for claim, found in zip(claims, lists, strict=True) for c in found]
    logits = iter(ranker(pairs)[:, -1].tolist())
    rankings = []
    for found in lists:
        scored = [(c, logit := next(logits), logit + float(np.dot(BONUS_WEIGHTS, c.signs))) for c in found]
        # The best sentence brings its antecedent even when that is someone else: the verifier must see so.
        rankings.append(
            [
                Ranked(
                    c.sentence,
                    relevance,
                    score,
                    c.antecedent if c.resolved or place == 0 else None,
                    is_named=c.signs.link > 0,
                    denial=c.denial,
                )
                for place, (c, relevance, score) in enumerate(sorted(scored, key=lambda item: -item[2]))
            ]
        )
    return rankings
