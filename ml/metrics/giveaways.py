"""Words that tell a claim's label with no evidence, by local mutual information (Schuster et al. 2019)."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

WORD = re.compile(r"\w+(?:['’]\w+)?")
# In standard errors. Among thousands of words, some would pass a lower bar by chance.
CLEAR = 3.5
FEWEST = 8


class Giveaway(NamedTuple):
    """`share` of the `claims` that have the phrase have the label, against a `usual` share."""

    phrase: str
    label: str
    claims: int
    share: float
    usual: float
    information: float


def giveaways(claims: Iterable[tuple[str, str]]) -> list[Giveaway]:
    """From pairs of text and label: words and pairs of words, the most telling first."""
    labels, phrases, total = Counter[str](), defaultdict[str, Counter[str]](Counter), Counter[str]()
    for text, label in claims:
        words = WORD.findall(text.lower())
        labels[label] += 1
        phrases[label].update({*words, *map(" ".join, pairwise(words))})
    for counts in phrases.values():
        total.update(counts)
    found, size = [], labels.total()
    for label, counts in phrases.items():
        usual = labels[label] / size
        for phrase, count in counts.items():
            share = count / (having := total[phrase])
            if count >= FEWEST and share - usual > CLEAR * math.sqrt(usual * (1 - usual) / having):
                found.append(Giveaway(phrase, label, having, share, usual, count / size * math.log(share / usual)))
    return sorted(found, key=lambda giveaway: (-giveaway.information, len(giveaway.phrase), giveaway.phrase))
