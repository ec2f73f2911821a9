"""Which of the evidence's figures may be the one that a claim gives."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ml.figures.figure import COUNT, DATE, Figure, Relation, relation
from ml.figures.reading import offered
from ml.pages import Sentence
from ml.retrieval.copies import once_each
from ml.retrieval.terms import terms
from ml.verification.brief import Brief

TRIES = 3
NEARBY = 40
SMALL_COUNT = 100
YEAR = 366


class Pair(NamedTuple):
    claimed: Figure
    found: Figure
    sentence: Sentence

    @property
    def is_verbatim(self) -> bool:
        """The verifier needs no help with these."""
        claimed, found = (re.findall(r"\d+|[a-z]+", figure.text.lower().replace(",", "")) for figure in self[:2])
        return self.claimed.same_as(self.found) and (self.claimed.kind == DATE or claimed == found)


def pairs(claimed: Figure, brief: Brief) -> list[Pair]:
    """The likeliest first. None where the wording must decide, and not arithmetic."""
    wanted, noun = terms(brief.claim), counted(brief.claim, claimed)

    def same_noun(pair: Pair) -> bool:
        return bool(noun & counted(pair.sentence.text, pair.found))

    def likeness(pair: Pair) -> tuple[bool, bool, int]:
        around = terms(pair.sentence.text[max(pair.found.start - NEARBY, 0) : pair.found.end + NEARBY])
        return claimed.same_as(pair.found), same_noun(pair), len(wanted & around)

    found = [Pair(claimed, f, s) for s in brief.key for f in offered(s.text) if f.kind == claimed.kind]
    if noun:
        # Six siblings are seven sons.
        found = [pair for pair in found if same_noun(pair) or min(claimed.low, pair.found.low) >= SMALL_COUNT]
    ordered = once_each(sorted(found, key=likeness, reverse=True), lambda pair: (pair.found.low, pair.found.high))
    if ordered and claimed.same_as(ordered[0].found):
        return ordered[:1]
    return [] if any(turns_on_wording(claimed, pair.found) for pair in ordered) else ordered[:TRIES]


def turns_on_wording(claimed: Figure, found: Figure) -> bool:
    """A year within "from 1984 to 1989" may be meant as its end. "Over 11 million" is often cut to "11 million"."""
    if is_range(found) and claimed.is_bounded:
        return relation(claimed, found) == Relation.OPEN or (is_range(claimed) and not is_named(claimed))
    return not found.is_bounded and claimed.is_bounded and round(claimed.low, 6) == round(found.low, 6)


def is_named(figure: Figure) -> bool:
    """A decade or a century holds whatever falls in it. Two ends that are stated are meant as they stand."""
    return figure.kind == DATE and figure.text.endswith(("s", "y"))


def is_range(figure: Figure) -> bool:
    return figure.is_bounded and figure.high - figure.low > (YEAR if figure.kind == DATE else 0)


def counted(text: str, figure: Figure) -> frozenset[str]:
    return terms(" ".join(text[figure.end :].split()[:3])) if figure.kind == COUNT else frozenset()


def restate(claim: str, chosen: Sequence[Pair]) -> str:
    for claimed, found, _ in reversed(chosen):
        wording = found.wording
        # "A 2006 film" has no preposition to replace.
        if claimed.kind == DATE and claimed.is_bounded and not re.match("(?:in|on|during) ", claimed.text, re.I):
            wording = re.sub("^(?:in|on) ", "", wording)
        claim = claim[: claimed.start] + wording + claim[claimed.end :]
    return claim
