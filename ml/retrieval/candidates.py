"""Every sentence of the passages found, with the cheap signs that it may be evidence."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ml.pages import Sentence
from ml.retrieval.antecedents import antecedent
from ml.retrieval.denials import denial, may_deny
from ml.retrieval.passages import Hit
from ml.retrieval.terms import terms
from ml.retrieval.titles import subject


class Signs(NamedTuple):
    """Each is from 0 to about 1."""

    shared: float  # the claim's words that the sentence or its title has, rare ones counting more
    shared_beyond_title: float  # the same, leaving out the title's words
    link: float  # how clearly the claim names the page
    linked_opening: float  # the same, for the page's first sentence only
    title_in_claim: float  # the title's words, qualifier included, that the claim has
    fused: float  # the passage's rank among the retrievers


@dataclass(frozen=True)
class Candidate:
    sentence: Sentence
    signs: Signs
    by_meaning: bool
    shelf: int
    antecedent: Sentence | None
    # Whether the antecedent is about the claim's subject.
    resolved: bool
    denial: Sentence | None = None

    @property
    def text(self) -> str:
        if self.antecedent and self.resolved:
            return f"{self.antecedent.with_title()} {self.sentence.text}"
        return self.sentence.with_title()


def candidates(claim: str, hits: Sequence[Hit]) -> list[Candidate]:
    wanted, about = terms(claim), subject(claim)
    rows, denials = [], dict[Sentence, Sentence | None]()
    for hit in hits:
        title, said = terms(hit.passage.title), hit.passage.sentences
        if may_deny(hit.passage.text):
            denials |= {sentence: denial(said, position) for position, sentence in enumerate(said)}
        for position, sentence in enumerate(said):
            earlier = antecedent(said, position, about)
            rows.append((hit, title, sentence, earlier, wanted & terms(sentence.text) | lent(earlier, about)))
    # Rarity among these sentences, not in the collection: the subject's name is on all of them,
    # and what picks out the evidence is the rest of the claim.
    counts = Counter(word for _, title, _, _, shared in rows for word in shared | (title & wanted))
    rarity = {word: math.log(1 + (len(rows) + 1) / (counts[word] + 1)) for word in wanted}

    def share(part: frozenset[str], whole: frozenset[str]) -> float:
        return math.fsum(rarity[w] for w in part & whole) / (math.fsum(rarity[w] for w in whole) or 1)

    return [
        Candidate(
            sentence,
            Signs(
                shared=share(shared | title, wanted),
                shared_beyond_title=share(shared, wanted - title),
                link=hit.link,
                linked_opening=hit.link * (hit.passage.opens_page and sentence is hit.passage.sentences[0]),
                title_in_claim=len(title & wanted) / max(len(title), 1) if hit.link else 0.0,
                fused=hit.fused / 2,
            ),
            by_meaning="meaning" in hit.routes,
            shelf=hit.shelf,
            antecedent=earlier,
            resolved=bool(lent(earlier, about)),
            denial=denials.get(sentence),
        )
        for hit, title, sentence, earlier, shared in rows
    ]


def lent(earlier: Sentence | None, about: frozenset[str]) -> frozenset[str]:
    return about & terms(earlier.text) if earlier else frozenset()
