"""ROUGE (Lin 2004) against one reference: lower-case words, with no stemming and no stop list."""

import re
from typing import NamedTuple

from ml.metrics.counting import f1, ngrams


class Rouge(NamedTuple):
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        return f1(*self)


def tokens(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def rouge_n(output: str, reference: str, n: int) -> Rouge:
    made, wanted = (ngrams(tokens(text), n) for text in (output, reference))
    return overlap((made & wanted).total(), made.total(), wanted.total())


def rouge_l(output: str, reference: str) -> Rouge:
    """By the longest common subsequence of the whole texts, not sentence by sentence."""
    made, wanted = tokens(output), tokens(reference)
    longest = [0] * (len(wanted) + 1)
    for word in made:
        above, longest = longest, [0]
        for at, other in enumerate(wanted):
            longest.append(above[at] + 1 if word == other else max(above[at + 1], longest[at]))
    return overlap(longest[-1], len(made), len(wanted))


def overlap(shared: int, made: int, wanted: int) -> Rouge:
    return Rouge(shared / max(made, 1), shared / max(wanted, 1))
