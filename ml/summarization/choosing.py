"""Which sentences fill the hundred words: each side's best, the journalist's, then whatever adds the most."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ml.checker import RELEVANT
from ml.pages import Sentence
from ml.retrieval.copies import once_each
from ml.retrieval.terms import terms, words
from ml.summarization.clutter import is_broken
from ml.summarization.excerpts import excerpt
from ml.summarization.pool import Option, Pool, is_beside
from ml.summarization.summary import NEUTRAL, TITLE_WORDS, Case
from ml.verification.brief import RIVAL_MARGIN, TELLING

WORDS = 105
# What it takes to introduce a source, besides its title, or a scrap.
LEAD_IN = 4
REPEATS = 0.6
# The share of the claim for which a sentence is quoted though it reads badly out of its place, or a line of a listing.
WORTH_A_JOLT, WORTH_A_SCRAP = 0.08, 0.15
# And for which one is quoted that the ranker finds beside the point.
WORTH_A_DETOUR = 0.08


class Merits(NamedTuple):
    relevance: float
    fresh: float  # the share of the claim that nothing chosen has yet
    shared: float
    deciding: float
    same_source: float
    follows: float
    precedes: float
    scrap: float
    length: float


WEIGHTS = Merits(
    relevance=1, fresh=6, shared=1, deciding=1, same_source=2, follows=0.5, precedes=1.5, scrap=-0.5, length=-0.5
)


@dataclass
class Choice:
    case: Case
    pool: Pool
    weights: Merits = WEIGHTS
    chosen: list[Sentence] = field(default_factory=list)

    def leading(self) -> list[Sentence]:
        """The best sentence for the claim and the best against it, or else the closest that there is."""
        options = sorted(self.pool.options.values(), key=lambda o: (o.is_scrap, o.is_loose - self.gain(o)))
        options.sort(key=lambda option: option.sentence not in self.case.accepted)
        sides = once_each((option.sentence for option in options), self.case.stance)
        closest = [o.sentence for o in options if o.sentence in self.case.accepted or self.belongs(o)][:1]
        return [sentence for sentence in sides if self.case.stance(sentence) != NEUTRAL] or closest

    def make(self, leading: Sequence[Sentence]) -> list[Sentence]:
        """The leading sentences and the cross-checks' reasons are in, however long."""
        self.chosen = [s for s in dict.fromkeys([*leading, *self.case.reasons]) if s in self.pool.options]
        for option in [self.pool.options[sentence] for sentence in self.chosen]:
            self.chosen += self.with_needs(option) if option.sequel or self.fits(option) else []
        accepted = [self.pool.options[sentence] for sentence in self.case.accepted if sentence in self.pool.options]
        self.fill(accepted, trusted=True)
        self.fill([*self.pool.options.values()], trusted=False)
        return self.chosen

    def fill(self, options: Sequence[Option], *, trusted: bool) -> None:
        while options := [o for o in options if self.fits(o) and not any(self.repeats(o, s) for s in self.chosen)]:
            worthy = [option for option in options if trusted or self.belongs(option)]
            if not worthy:
                return
            self.chosen += self.with_needs(max(worthy, key=self.gain))

    def belongs(self, option: Option) -> bool:
        merits = self.merits(option)
        if option.is_scrap:
            is_marked_up = not option.sentence.text[0].isalnum() or " | " in option.sentence.text
            is_first = not any(self.pool.options[other].is_scrap for other in self.chosen)
            return bool(merits.same_source) and merits.fresh >= WORTH_A_SCRAP and is_first and not is_marked_up
        if option.is_loose and not (merits.follows or merits.fresh >= WORTH_A_JOLT) and self.chosen:
            return False
        is_fragment = option.sentence.page in self.pool.prose and is_broken(option.sentence.text)
        if is_fragment and self.chosen and not merits.follows and merits.fresh < WORTH_A_SCRAP:
            return False
        carries_on = merits.follows and (merits.shared or option.relevance > RELEVANT)
        decides = merits.deciding and (merits.shared or option.relevance > RELEVANT)
        adds = merits.fresh >= WORTH_A_DETOUR or (merits.fresh and option.relevance > RELEVANT)
        if decides or (merits.same_source and adds) or carries_on:
            return True
        floor = max((self.pool.options[s].relevance - RIVAL_MARGIN for s in self.chosen), default=RELEVANT)
        return option.relevance > min(max(floor, RELEVANT), TELLING)

    def gain(self, option: Option) -> float:
        return float(np.dot(self.weights, self.merits(option)))

    def merits(self, option: Option) -> Merits:
        sentence = option.sentence
        covered = frozenset().union(*(terms(other.with_title()) for other in self.chosen))
        beside = [other for other in self.chosen if is_beside(other, sentence) and self.pool.options[other].shared]
        return Merits(
            relevance=option.relevance / 5,
            fresh=self.pool.share(option.shared - covered),
            shared=self.pool.share(option.shared),
            deciding=any(finding.deciding and finding.sentence == sentence for finding in self.case.findings),
            same_source=any(other.page == sentence.page for other in self.chosen),
            follows=any(other.line < sentence.line for other in beside),
            precedes=any(other.line > sentence.line for other in beside),
            scrap=option.is_scrap,
            length=sum(map(self.length, self.with_needs(option))) / 30,
        )

    def with_needs(self, option: Option) -> list[Sentence]:
        return [s for s in dict.fromkeys((option.sentence, option.needs, option.sequel)) if s and s not in self.chosen]

    def length(self, sentence: Sentence) -> int:
        return len(excerpt(sentence.text, self.case.claim).split()) + LEAD_IN * self.pool.options[sentence].is_scrap

    def fits(self, option: Option) -> bool:
        together = [*self.chosen, *self.with_needs(option)]
        lead_ins = {sentence.page: LEAD_IN + min(len(sentence.title.split()), TITLE_WORDS) for sentence in together}
        return len(together) == 1 or sum(map(self.length, together)) + sum(lead_ins.values()) <= WORDS

    def repeats(self, option: Option, other: Sentence) -> bool:
        """Two sources that differ in one word may differ in the very word that matters."""
        ours, theirs = (set(words(s.text.lower())) for s in (option.sentence, other))
        stance = self.case.stance(option.sentence)
        if ours <= theirs and stance in (self.case.stance(other), NEUTRAL):
            return True
        is_vouched = stance != NEUTRAL or option.sentence.page == other.page
        agree = is_vouched and stance == self.case.stance(other)
        # Two rows of a table are much alike, and a comparison needs both.
        adds = option.shared - terms(other.text)
        return agree and not adds and len(ours & theirs) > REPEATS * len(ours)
