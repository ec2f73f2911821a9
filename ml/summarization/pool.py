"""The sentences from which a summary is chosen: the verdict's own, and others that cover the rest of the claim."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ml.checker import Checker
from ml.pages import Passage, Sentence
from ml.retrieval.antecedents import PRONOUN
from ml.retrieval.candidates import Candidate, candidates
from ml.retrieval.passages import Hit
from ml.retrieval.selection import admitted
from ml.retrieval.terms import terms
from ml.summarization.clutter import is_loose, is_statement, prose_pages
from ml.summarization.summary import Case
from ml.verification.revisions import REVISION

LIKELIEST, COVERING = 14, 6
# The sentences on either side of so many of the best are read as well.
WITH_NEIGHBOURS = 3


@dataclass(frozen=True)
class Option:
    """`shared` are the claim's terms that it has. `needs` is the sentence that says who "she" is.

    `sequel` is one without which it would mislead: a question's answer, or the denial of what it repeats.
    """

    sentence: Sentence
    relevance: float
    shared: frozenset[str]
    is_scrap: bool
    is_loose: bool
    needs: Sentence | None
    sequel: Sentence | None


@dataclass(frozen=True)
class Pool:
    """`worth` is each claim term's share of the whole, by its rarity. `said` is every term of the passages."""

    options: Mapping[Sentence, Option]
    worth: Mapping[str, float]
    said: frozenset[str]
    prose: set[int]

    def share(self, covered: Iterable[str]) -> float:
        return math.fsum(self.worth[term] for term in covered)


def gather(checker: Checker, case: Case) -> Pool:
    question, wanted = case.question, terms(case.claim)
    hits = checker.hits(question)
    given = [s for s in (*(f.sentence for f in case.findings), *case.accepted) if question.admits(s)]
    searched = {sentence for hit in hits for sentence in hit.passage.sentences}
    hits += [Hit(Passage(0, (sentence,))) for sentence in given if sentence not in searched]
    offered = candidates(case.claim, hits)
    found = admitted(offered, question.admits)
    everything = {c.sentence: c for c in (*(c for c in offered if c.sentence in given), *found)}
    counts = Counter(term for sentence in everything for term in terms(sentence.text) & wanted)
    rarity = {term: math.log(1 + (len(everything) + 1) / (counts[term] + 1)) for term in wanted}
    worth = {term: value / math.fsum(rarity.values()) for term, value in rarity.items()}
    prose = prose_pages(everything)

    places = {(sentence.page, sentence.line): sentence for sentence in everything}

    def sequel(candidate: Candidate) -> Sentence | None:
        own = candidate.sentence
        is_unfinished = own.text.endswith("?") or REVISION.search(own.text)
        return candidate.denial or (places.get((own.page, own.line + 1)) if is_unfinished else None)

    def read(sentences: Iterable[Sentence]) -> dict[Sentence, Option]:
        new = [everything[sentence] for sentence in dict.fromkeys(sentences) if sentence in everything]
        texts = [c.text if antecedent_needed(c) else c.sentence.with_title() for c in new]
        logits = checker.ranker([(case.claim, text) for text in texts])[:, -1].tolist()
        return {c.sentence: option(c, logit, wanted, prose, sequel(c)) for c, logit in zip(new, logits, strict=True)}

    options = read([*given, *(c.sentence for c in found[:LIKELIEST]), *covering(found, worth)])
    best = sorted(options, key=lambda sentence: -options[sentence].relevance)[:WITH_NEIGHBOURS]
    beside = [c.sentence for c in found if any(is_beside(c.sentence, other) for other in best)]
    options |= read(sentence for sentence in beside if sentence not in options)
    options |= read(s for o in options.values() for s in (o.needs, o.sequel) if s and s not in options)
    # What was rejected stays out, and so does what is needed only at one remove.
    options = {s: o if o.needs in options else replace(o, needs=None) for s, o in options.items()}
    options = {s: o if o.sequel in options else replace(o, sequel=None) for s, o in options.items()}
    return Pool(options, worth, frozenset().union(*(terms(c.sentence.with_title()) for c in offered)), prose)


def option(
    candidate: Candidate, relevance: float, wanted: frozenset[str], prose: set[int], sequel: Sentence | None
) -> Option:
    sentence = candidate.sentence
    is_scrap, needs = sentence.page in prose and not is_statement(sentence.text), antecedent_needed(candidate)
    return Option(
        sentence, relevance, terms(sentence.text) & wanted, is_scrap, is_loose(sentence.text, needs), needs, sequel
    )


def antecedent_needed(candidate: Candidate) -> Sentence | None:
    return candidate.antecedent if PRONOUN.match(candidate.sentence.text) else None


def covering(found: Sequence[Candidate], worth: Mapping[str, float]) -> list[Sentence]:
    """Each adds the most of what those before it leave out."""
    left, picked = set(worth), list[Sentence]()
    having = [(candidate.sentence, terms(candidate.sentence.text) & left) for candidate in found]
    while len(picked) < COVERING and (having := [(s, held & left) for s, held in having if held & left]):
        sentence, held = max(having, key=lambda pair: math.fsum(worth[term] for term in pair[1]))
        picked.append(sentence)
        left -= held
    return picked


def is_beside(a: Sentence, b: Sentence) -> bool:
    return a.page == b.page and abs(a.line - b.line) == 1
