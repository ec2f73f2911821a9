"""Which of the ranked sentences are shown, and which the verifiers read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf

from ml.pages import Sentence
from ml.retrieval.copies import likeness, once_each
from ml.retrieval.selection import Ranked
from ml.retrieval.terms import terms, unqualified
from ml.retrieval.titles import names, subject

Group = tuple[Sentence, ...]

SHOWN, OTHER_SOURCES, RIVAL_SOURCES = 5, 3, 10
FEW_WORDS = 60
KEY_SENTENCES = 3
WIDE_SENTENCES, WIDE_WORDS = 8, 170
# In units of the ranker's logit.
WORTH_SHOWING = -6
KEY_MARGIN, WIDE_MARGIN = 4, 6  # a sentence further behind the best is not read
RIVAL_MARGIN = 3  # another source's sentence this close to the best may be in conflict with it
TELLING = 0  # a further source is shown if it has a sentence above this
# Of the shorter sentence's terms.
SAME_WORDING = 0.7


@dataclass(frozen=True)
class Brief:
    """A claim's evidence, best first.

    The first pass reads `best`, then `key`. The second reads `wide`. `rivals` come from other sources
    and are read alone, in case they disagree with the best. `relevance` is the ranker's, for the best.
    """

    claim: str
    shown: Group = ()
    best: Group = ()
    key: Group = ()
    wide: Group = ()
    rivals: Group = ()
    relevance: float = 0.0
    is_english: bool = True
    antecedents: Mapping[Sentence, Sentence] = field(default_factory=dict)
    denials: Mapping[Sentence, Sentence] = field(default_factory=dict)

    def resolved(self, sentence: Sentence) -> Group:
        return (sentence, self.antecedents[sentence]) if sentence in self.antecedents else (sentence,)


def of_chosen(claim: str, ranked: Sequence[Ranked]) -> Brief:
    """All that a person chose is read."""
    chosen = sentences(ranked)
    return Brief(claim, chosen, chosen[:1], chosen, chosen, chosen[1:], ranked[0].relevance, denials=denials(ranked))


def of_found(claim: str, ranked: Sequence[Ranked]) -> Brief:
    if not ranked:
        return Brief(claim)
    best = ranked[0]

    def within(margin: float) -> list[Ranked]:
        return [item for item in ranked if not item.is_hop and item.score > best.score - margin]

    worthwhile = [r for r in ranked if r.is_hop or r.relevance > WORTH_SHOWING or r in within(KEY_MARGIN)]
    shown = sentences(worthwhile)[:SHOWN]
    hop = [item for item in ranked if item.is_hop and item.sentence in shown][:1]
    key = [*within(KEY_MARGIN)[:KEY_SENTENCES], *hop]
    # The ranker marks down a bare answer such as "No, it was dropped", so short sources are read whole.
    everything = sentences(ranked)
    wide = everything if length(everything) <= WIDE_WORDS else widen(sentences(key), within(WIDE_MARGIN))
    # By relevance alone: a source is not excused from disagreeing because the claim names another.
    close = [r.sentence for r in within(inf) if is_rival(claim, r, best)]
    unshown = [] if best.is_named else once_each(close, lambda sentence: sentence.page)[:RIVAL_SOURCES]
    # A page that the claim names can fill every place, and must not hide the journalist's other sources.
    others = [r.sentence for r in ranked if r.relevance > TELLING and all(r.sentence.page != s.page for s in shown)]
    return Brief(
        claim,
        (*shown, *once_each(others, lambda sentence: sentence.page)[:OTHER_SOURCES]),
        best=sentences([best]),
        key=sentences(key),
        # On a page that the claim names, the ranking can be trusted, and reading more only takes longer.
        wide=sentences(key) if best.is_named and length(everything) > FEW_WORDS else wide,
        rivals=tuple(sentence for sentence in close if sentence in (*shown, *unshown)),
        relevance=max(item.relevance for item in key),
        antecedents={item.sentence: item.leans_on for item in ranked if item.leans_on and not item.is_hop},
        denials=denials(ranked),
    )


def denials(ranked: Sequence[Ranked]) -> dict[Sentence, Sentence]:
    return {item.sentence: item.denial for item in ranked if item.denial}


def is_rival(claim: str, other: Ranked, best: Ranked) -> bool:
    ours, theirs = best.sentence, other.sentence
    # The ranker marks a sentence down for the very figure in which it differs.
    is_close = other.relevance > best.relevance - RIVAL_MARGIN or likeness(ours, theirs) > SAME_WORDING
    # Beside a page that the claim names, what is merely relevant is mostly about a namesake. And the verifiers take
    # any other fact about the subject for a contradiction.
    is_on_the_matter = terms(theirs.text) & terms(claim) - subject(claim)
    is_close = is_close or bool(other.relevance > TELLING and is_on_the_matter and not best.is_named)
    # Dick Van Dyke's birthday does not dispute Barry Van Dyke's.
    lacks_name = subject(claim) & terms(ours.with_title()) - terms(theirs.with_title())
    has_another = any(name & subject(claim) and name - terms(claim) for name in map(terms, names(theirs.title)))
    return is_close and separate_sources(ours, theirs) and not (lacks_name and has_another)


def widen(group: Group, more: Iterable[Ranked]) -> Group:
    for item in more:
        wider = tuple(dict.fromkeys(group + sentences([item])))
        if len(wider) > WIDE_SENTENCES or length(wider) > WIDE_WORDS:
            break
        group = wider
    return group


def length(group: Group) -> int:
    return sum(len(sentence.text.split()) for sentence in group)


def sentences(ranked: Iterable[Ranked]) -> Group:
    """Each with the one that it leans on."""
    return tuple(dict.fromkeys(s for item in ranked for s in (item.sentence, item.leans_on) if s))


def separate_sources(a: Sentence, b: Sentence) -> bool:
    """Namesakes, such as Alien (film) and Alien (band), differ without disagreeing."""
    namesakes = a.title != b.title and unqualified(a.title) == unqualified(b.title)
    return a.page != b.page and not namesakes
