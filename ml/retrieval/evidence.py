"""Putting first-hop and second-hop sentences in one order: how likely each is to complete the evidence."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ml.retrieval.copies import once_each
from ml.retrieval.second_hop import BRIDGES, Hop
from ml.retrieval.selection import Ranked


class RunnerUpSigns(NamedTuple):
    place: float
    behind: float
    best_relevance: float
    same_page: float
    constant: float = 1


class HopOdds(NamedTuple):
    promise: float
    relevance: float
    constant: float = 1


# Both give log odds, so that the two kinds can be compared.
RUNNER_UP_WEIGHTS = RunnerUpSigns(place=-1.3, behind=-1.4, best_relevance=-0.8, same_page=-0.9, constant=0.4)
HOP_ODDS_WEIGHTS = HopOdds(promise=1, relevance=0.4, constant=-8.4)


def runner_up_signs(ranked: Sequence[Ranked], place: int) -> RunnerUpSigns:
    best, item = ranked[0], ranked[place]
    behind = min(best.score - item.score, 12) / 4
    return RunnerUpSigns(math.log(place + 1), behind, best.relevance / 10, item.sentence.page == best.sentence.page)


def hop_odds(hop: Hop, relevance: float) -> HopOdds:
    return HopOdds(hop.promise, relevance / 5)


def interleave(ranked: Sequence[Ranked], hops: Sequence[tuple[Hop, float]]) -> list[Ranked]:
    """`hops` come with the ranker's logit for each. The bridges keep their places."""
    options = [
        (np.dot(RUNNER_UP_WEIGHTS, runner_up_signs(ranked, place)), ranked[place])
        for place in range(BRIDGES, len(ranked))
    ]
    options += [
        (np.dot(HOP_ODDS_WEIGHTS, hop_odds(hop, logit)), Ranked(hop.sentence, logit, logit, hop.bridge, is_hop=True))
        for hop, logit in hops
    ]
    ordered = [*ranked[:BRIDGES], *(item for _, item in sorted(options, key=lambda option: -option[0]))]
    return once_each(ordered, lambda item: item.sentence)
