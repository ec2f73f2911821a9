"""Further sentences, for claims that take two pages to settle.

"Melancholia was directed by a Dane" needs the sentence that names the director, and then the
opening of the director's own page.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ml.pages import Sentence
from ml.retrieval.copies import once_each
from ml.retrieval.lexical import LexicalIndex
from ml.retrieval.passages import titled
from ml.retrieval.selection import Ranked
from ml.retrieval.terms import terms, title_key, unqualified, words
from ml.retrieval.titles import mentions, rarity

BRIDGES = 2
LEADS_PER_BRIDGE = 10
HOPS = 4
# Any hop but the best with less promise next to never earns a place.
LEAST_PROMISE = 3


class HopSigns(NamedTuple):
    """The bridge is the sentence that leads to the hop. Each sign is from 0 to about 1."""

    bridge_behind: float  # how far the bridge ranks below the best sentence
    bridge_relevance: float  # a bridge that answers the claim needs no hop
    name: float  # how much the lead looks like a name
    cued: float  # how closely the lead follows a word of the claim, as in "directed by"
    in_claim: float  # the lead's words that the claim has, and which the first search has tried
    supplies_any: float  # whether the hop has a word of the claim that the bridge lacks
    shared: float  # the claim's words that the hop has
    opening: float


# Fitted by `python -m benchmarks.fit_ranking`, as are the weights in `evidence`.
HOP_WEIGHTS = HopSigns(
    bridge_behind=-3.7,
    bridge_relevance=-2.5,
    name=3.1,
    cued=1.5,
    in_claim=-1,
    supplies_any=2.2,
    shared=2.8,
    opening=3.3,
)


@dataclass(frozen=True)
class Hop:
    sentence: Sentence
    bridge: Sentence
    signs: HopSigns

    @property
    def promise(self) -> float:
        return float(np.dot(HOP_WEIGHTS, self.signs))


def second_hops(claim: str, ranked: Sequence[Ranked], indexes: Sequence[LexicalIndex]) -> list[Hop]:
    """The likeliest sentences of pages that the best evidence links to or mentions."""
    bridges = ranked[:BRIDGES] if indexes else []
    found = [hop for bridge in bridges for hop in hops_from(bridge, ranked[0], terms(claim), indexes)]
    # The best sentence's page has had its turn, and more of it would crowd out other sources.
    fresh = [
        hop for hop in found if hop.sentence.page != ranked[0].sentence.page and hop.sentence != bridges[-1].sentence
    ]
    best = once_each(sorted(fresh, key=lambda hop: -hop.promise), lambda hop: hop.sentence)[:HOPS]
    return best[:1] + [hop for hop in best[1:] if hop.promise > LEAST_PROMISE]


def hops_from(bridge: Ranked, best: Ranked, wanted: frozenset[str], indexes: Sequence[LexicalIndex]) -> Iterator[Hop]:
    source = bridge.sentence
    missing, cues = wanted - terms(source.with_title()), wanted - terms(source.title)
    for shown, title, strength in leads(source, indexes):
        passages = [
            p for index in indexes for p in titled(index, title_key(unqualified(title)), missing | terms(source.title))
        ]
        if not passages or any(passage.page == source.page for passage in passages):
            continue
        # A link says which of several namesakes it means.
        page = min(passages, key=lambda passage: passage.title != title).page
        passages = [passage for passage in passages if passage.page == page]
        opening = next((passage.sentences[0] for passage in passages if passage.opens_page), None)
        fullest = max((s for p in passages for s in p.sentences), key=lambda s: len(missing & terms(s.text)))
        for sentence in filter(None, [opening, fullest]):
            said = terms(sentence.text)
            signs = HopSigns(
                bridge_behind=min(best.score - bridge.score, 6) / 6,
                bridge_relevance=float(np.clip(bridge.relevance / 10, -0.5, 1)),
                name=min(strength / 20, 1),
                cued=closeness(source.text, shown, cues),
                in_claim=len(terms(title) & wanted) / max(len(terms(title)), 1),
                supplies_any=bool(missing & said),
                shared=len(cues & said) / max(len(cues), 1),
                opening=sentence is opening,
            )
            yield Hop(sentence, source, signs)


def leads(sentence: Sentence, indexes: Sequence[LexicalIndex]) -> list[tuple[str, str, float]]:
    """The words shown, the title that they lead to, and its strength as a name."""
    found = {key: (key, key, strength) for strength, key in mentions(sentence.text, indexes)}
    for shown, title in sentence.links:
        found[title_key(shown)] = (title_key(shown), title, rarity(title, indexes))
    return sorted(found.values(), key=lambda lead: -lead[2])[:LEADS_PER_BRIDGE]


def closeness(text: str, shown: str, cues: frozenset[str]) -> float:
    before = words(f" {title_key(text)} ".partition(f" {shown} ")[0])
    return next((distance**-0.5 for distance, word in enumerate(reversed(before), 1) if terms(word) & cues), 0)
