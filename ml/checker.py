"""The whole pipeline: passages, sentences, verdict. Each model sees all the claims of a batch at once."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ml.pages import Page, Passage, Sentence
from ml.retrieval.candidates import Candidate, candidates
from ml.retrieval.passages import Hit, Shelf, find_passages
from ml.retrieval.second_hop import second_hops
from ml.retrieval.selection import Ranked, rank, shortlist
from ml.runtime.model import Model
from ml.verification.calibration import Calibration
from ml.verification.verdict import Brief, Verdict, decide, separate_sources
from ml.verification.verifier import Verifier

MAX_EVIDENCE = 5
KEY_SENTENCES = 3
# In units of the ranker's logit.
RELEVANT = 0  # more likely relevant than not
WORTH_SHOWING = -6
MARGIN = 4  # a sentence further behind the best is not relied on
RIVAL_MARGIN = 2  # another source's sentence this close to the best may be in conflict with it
# A cosine between embeddings.
SIMILAR = 0.4


@dataclass(frozen=True)
class Question:
    """A claim, with shelves to search and pages that come with it, or else with chosen sentences.

    Pages and sentences that someone handed over are taken to be about the claim. `rejected` holds
    the (page, line) of sentences to leave out.
    """

    claim: str
    shelves: Sequence[Shelf] = ()
    pages: Sequence[Page] = ()
    chosen: Sequence[Sentence] = ()
    rejected: Collection[tuple[int, int]] = ()

    def admits(self, sentence: Sentence) -> bool:
        return (sentence.page, sentence.line) not in self.rejected


@dataclass(frozen=True)
class Checker:
    ranker: Model
    embedder: Model
    verifier: Verifier
    calibration: Calibration

    def can_read(self, claim: str) -> bool:
        """A pair is cut from its longer side, so a claim within half the limit is never cut."""
        model = self.verifier.model
        return len(model.encode(claim)) < model.manifest.max_tokens // 2

    def check(self, questions: Sequence[Question], *, stances: bool = False) -> list[Verdict]:
        """`stances` also reads each sentence alone, for display. It never changes a verdict."""
        rankings = rank(self.ranker, [q.claim for q in questions], [self.gather(q) for q in questions])
        briefs = [self.brief(question, ranked) for question, ranked in zip(questions, rankings, strict=True)]
        plans = [b.readings(stances) for b in briefs]
        rows = iter(self.verifier.read([(g, b.claim) for b, plan in zip(briefs, plans, strict=True) for g in plan]))
        return [
            decide(b, dict(zip(plan, islice(rows, len(plan)), strict=True)), self.calibration)
            for b, plan in zip(briefs, plans, strict=True)
        ]

    def gather(self, question: Question) -> list[Candidate]:
        if question.chosen:
            return candidates(question.claim, [Hit(Passage(0, (sentence,))) for sentence in question.chosen])
        hits = [Hit(passage, shelf=-1) for page in question.pages for passage in page.passages()]
        hits += find_passages(question.claim, question.shelves, self.embed)
        return shortlist(candidates(question.claim, hits), question.admits)

    def embed(self, text: str) -> np.ndarray:
        return self.embedder([text])[0]

    def brief(self, question: Question, ranked: list[Ranked]) -> Brief:
        if question.chosen:
            chosen = sentences(ranked)
            return Brief(question.claim, evidence=chosen, on_topic=chosen, key=chosen, rivals=chosen[1:])
        shown = [r for r in ranked if r.relevance > WORTH_SHOWING or r.score > ranked[0].score - MARGIN][:MAX_EVIDENCE]
        hops = [s for s in second_hops(question.claim, sentences(shown), question.shelves) if question.admits(s)]
        # The last place goes to the best hop that is not already among the others.
        added = tuple(hop for hop in hops if hop not in sentences(shown[: MAX_EVIDENCE - 1]))[:1]
        shown = shown[: MAX_EVIDENCE - len(added)]
        evidence = sentences(shown) + added
        on_topic = self.on_topic(question.claim, shown) if question.shelves else shown
        if not on_topic:
            return Brief(question.claim, evidence)
        best, *others = on_topic
        close = [r for r in others if r.score > best.score - MARGIN][: KEY_SENTENCES - 1]
        # By relevance alone: a source is not excused from disagreeing because the claim names another.
        rivals = [r for r in others if r.relevance > best.relevance - RIVAL_MARGIN]
        return Brief(
            question.claim,
            evidence,
            on_topic=tuple(s for s in evidence if s in sentences(on_topic) or s in hops),
            key=tuple(dict.fromkeys([*sentences([best, *close]), *hops[:1]])),
            rivals=tuple(rival for rival in sentences(rivals) if separate_sources(rival, best.sentence)),
        )

    def on_topic(self, claim: str, shown: list[Ranked]) -> list[Ranked]:
        """The verifier takes unrelated text for a contradiction, so it is given none."""
        relevant = [r for r in shown if r.relevance > RELEVANT]
        if relevant or not shown:
            return relevant
        # The ranker leans on shared words, and marks a paraphrase down.
        vector, *others = self.embedder([claim, *(r.sentence.with_title() for r in shown)])
        return [r for r, other in zip(shown, others, strict=True) if vector @ other > SIMILAR]


def sentences(ranked: Sequence[Ranked]) -> tuple[Sentence, ...]:
    return tuple(item.sentence for item in ranked)
