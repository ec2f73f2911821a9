"""SARI (Xu et al. 2016) against one reference: how well an edit keeps, adds and deletes n-grams.

Keeping and adding are F1 scores, and deleting is a precision, each averaged over n from 1 to 4. Where there is
nothing to get right, as when no n-gram was added, the score is 0.
"""

import re
from collections import Counter
from statistics import fmean
from typing import NamedTuple

from ml.metrics.counting import Grams, f1, ngrams

ORDERS = range(1, 5)


class Sari(NamedTuple):
    keep: float
    add: float
    delete: float

    @property
    def final(self) -> float:
        return fmean(self)


def tokens(text: str) -> list[str]:
    return re.findall(r"\w+|[^\w\s]", text.lower())


def sari(source: str, output: str, reference: str) -> Sari:
    texts = [tokens(text) for text in (source, output, reference)]
    return Sari(*map(fmean, zip(*(of_order(*(ngrams(text, n) for text in texts)) for n in ORDERS), strict=True)))


def of_order(source: Grams, output: Grams, reference: Grams) -> Sari:
    kept, to_keep = source & output, source & reference
    added, to_add = (Counter(set(grams) - set(source)) for grams in (output, reference))
    deleted, wrongly = source - output, reference - output
    return Sari(agreement(kept, to_keep), agreement(added, to_add), share(deleted - wrongly, deleted))


def agreement(done: Grams, wanted: Grams) -> float:
    return f1(share(done & wanted, done), share(done & wanted, wanted))


def share(part: Grams, whole: Grams) -> float:
    """Each distinct n-gram counts once, by how many of its occurrences are in the part."""
    return fmean([part[gram] / count for gram, count in whole.items()] or [0])
