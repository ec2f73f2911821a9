"""Train, dev and test splits that share no source page (Thorne, section 3.3)."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

TRAIN, DEV, TEST = SPLITS = ("train", "dev", "test")


class Member(NamedTuple):
    claim: int
    label: str
    family: str
    # A hash of its text, which stands in for a shuffle that is the same each time.
    wording: str


def split(claims: Sequence[Member], dev: float, test: float, balanced: Collection[str] = ()) -> dict[int, str]:
    """Each claim's split, but for those that balancing leaves out. `dev` and `test` are per cent."""
    family = joined(claims)
    sizes = Counter(family[claim.family] for claim in claims)
    room, place = {TEST: test / 100 * len(claims), DEV: dev / 100 * len(claims)}, dict[str, str]()
    # Families are hashes, so their order is random, and changes little as a project grows.
    for key in sorted(sizes):
        name = place[key] = next((name for name in room if room[name] >= sizes[key] / 2), TRAIN)
        if name != TRAIN:
            room[name] -= sizes[key]
    for name, share in ((TEST, test), (DEV, dev)):
        training = [key for key in place if place[key] == TRAIN]
        if share and name not in place.values() and len(training) > 1:
            place[min(training, key=sizes.__getitem__)] = name
    cells = defaultdict[tuple[str, str], list[Member]](list)
    for claim in claims:
        cells[place[family[claim.family]], claim.label].append(claim)
    labels = {claim.label for claim in claims}
    for name in balanced:
        fewest = min((len(cells[name, label]) for label in labels), default=0)
        for label in labels:
            cells[name, label] = sorted(cells[name, label], key=lambda claim: claim.wording)[:fewest]
    return {claim.claim: name for (name, _), members in cells.items() for claim in members}


def joined(claims: Sequence[Member]) -> dict[str, str]:
    """Two pages that gave the very same claim stay together too, or it would be both learnt and tested."""
    parent = {claim.family: claim.family for claim in claims}

    def root(family: str) -> str:
        while parent[family] != family:
            parent[family] = parent[parent[family]]
            family = parent[family]
        return family

    first: dict[str, str] = {}
    for claim in claims:
        if (other := first.setdefault(claim.wording, claim.family)) != claim.family:
            low, high = sorted([root(other), root(claim.family)])
            parent[high] = low
    return {family: root(family) for family in parent}
