"""What an image seems to show. These words help to find it, and are never evidence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

MOST, LIKELY = 3, 0.15
# ImageNet names breeds and species, and people look for "dog". These are its classes' numbers.
IMAGENET = (1000, "tench")
KINDS = {
    "fish": [*range(7), *range(389, 398)],
    "bird": [*range(7, 25), *range(80, 101), *range(127, 147)],
    "snake": [*range(52, 69)],
    "dog": [*range(151, 269)],
    "cat": [*range(281, 286)],
    "bear": [*range(294, 298)],
    "butterfly": [*range(321, 327)],
    "monkey": [*range(370, 383)],
    "aircraft": [404, 405, 895],
    "boat, ship": [403, 472, 484, 510, 554, 576, 625, 628, 724, 780, 814, 871, 914],
    "car": [436, 468, 511, 609, 627, 656, 661, 751, 817],
    "train": [466, 547, 565, 705, 820],
    "bus": [654, 779, 874],
}


class Label(NamedTuple):
    """`names` are synonyms, the usual one first."""

    names: str
    chance: float


def likely_labels(logits: np.ndarray, names: Sequence[str]) -> list[Label]:
    chances = softmax(logits)
    found = [Label(names[at], float(chances[at])) for at in np.argsort(-chances)[:MOST]]
    if (len(names), names[0].partition(",")[0]) == IMAGENET:
        found += [Label(kind, float(chances[classes].sum())) for kind, classes in KINDS.items()]
    return [Label(name, round(chance, 2)) for name, chance in found if chance >= LIKELY]
