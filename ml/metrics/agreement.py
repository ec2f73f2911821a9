"""How far annotators agree."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple


class Kappa(NamedTuple):
    """`value` is None where it is undefined: with no items, or when every rating is the same."""

    value: float | None
    items: int


def fleiss_kappa(items: Iterable[Sequence[Hashable]]) -> Kappa:
    """An item needs two ratings. Items weigh the same however many they have, as in Gwet's generalisation."""
    tallies = Counter(frozenset(Counter(ratings).items()) for ratings in items if len(ratings) > 1)
    count, observed, shares = tallies.total(), Fraction(), dict[Hashable, Fraction]()
    for tally, times in tallies.items():
        raters = sum(votes for _, votes in tally)
        observed += Fraction(times * sum(votes * (votes - 1) for _, votes in tally), raters * (raters - 1) * count)
        for label, votes in tally:
            shares[label] = shares.get(label, 0) + Fraction(times * votes, raters * count)
    expected = sum(share**2 for share in shares.values())
    return Kappa(float((observed - expected) / (1 - expected)) if len(shares) > 1 else None, count)
