from collections import Counter
from collections.abc import Sequence

Grams = Counter[tuple[str, ...]]


def ngrams(tokens: Sequence[str], n: int) -> Grams:
    return Counter(tuple(tokens[start : start + n]) for start in range(len(tokens) - n + 1))


def f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0
