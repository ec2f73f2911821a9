"""What a filler is trained on: a prompt with blanks, and the words that belong in them."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from ml.correction.edits import WORD, differences
from ml.correction.filling import blank, prompt
from ml.correction.masks import content

LONGEST_MASK = 4


class Example(NamedTuple):
    source: str
    target: str


def distant(claim: str, evidence: str, chance: random.Random) -> Iterator[Example]:
    """A supported claim, masked at random, is to be restored from its evidence (Thorne, section 6.4.1)."""
    words = [word for word in WORD.finditer(claim) if content(word[0])]
    spans = [
        (first.start(), last.end())
        for at, first in enumerate(words)
        for last in words[at : at + LONGEST_MASK]
        if len(claim[first.start() : last.end()].split()) <= LONGEST_MASK
    ]
    if spans:
        start, end = chance.choice(spans)
        yield example(evidence, claim[:start], claim[start:end], claim[end:])


def supervised(claim: str, correction: str, evidence: str) -> Iterator[Example]:
    """Full supervision: one example for each place where a person put in other words."""
    pieces = differences(claim, correction)
    for at, (old, new) in enumerate(pieces):
        if old.strip() != new.strip() and WORD.search(new):
            before, after = ("".join(text for _, text in side) for side in (pieces[:at], pieces[at + 1 :]))
            yield example(evidence, before + new[: len(new) - len(new.lstrip())], new.strip(), after)


def example(evidence: str, before: str, words: str, after: str) -> Example:
    return Example(prompt(evidence, f"{before}{blank(0)}{after}"), f"{blank(0)} {words}{blank(1)}")
