"""The whole pipeline: passages, sentences, verdict. Each model sees all the claims of a batch at once."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from ml.language import foreign
from ml.pages import Page, Passage, Sentence
from ml.retrieval.candidates import Candidate, candidates
from ml.retrieval.evidence import interleave
from ml.retrieval.passages import Hit, Shelf, find_passages
from ml.retrieval.second_hop import second_hops
from ml.retrieval.selection import Ranked, rank, shortlist
from ml.runtime.model import Model
from ml.verification.asking import answer_all
from ml.verification.brief import Brief, of_chosen, of_found
from ml.verification.joining import join
from ml.verification.parts import split_claim
from ml.verification.verdict import Verdict
from ml.verification.verifier import premise
from ml.verification.weighing import Panel, weigh

# Below both, nothing that was found is about the claim: the ranker's logit, and a cosine between embeddings.
RELEVANT, SIMILAR = -5, 0.3


@dataclass(frozen=True)
class Question:
    """A claim, with shelves to search and pages that come with it, or else with chosen sentences.

    `rejected` holds the (page, line) of sentences to leave out.
    """

    claim: str
    shelves: Sequence[Shelf] = ()
    pages: Sequence[Page] = ()
    chosen: Sequence[Sentence] = ()
    rejected: Collection[tuple[int, int]] = ()

    def admits(self, sentence: Sentence) -> bool:
        return (sentence.page, sentence.line) not in self.rejected


@dataclass(frozen=True)
class Finder:
    """The half that finds evidence, which needs no verifier."""

    ranker: Model
    embedder: Model

    def rankings(self, questions: Sequence[Question]) -> list[list[Ranked]]:
        first = rank(self.ranker, [q.claim for q in questions], [self.gather(q) for q in questions])
        return self.with_hops(questions, first)

    def gather(self, question: Question) -> list[Candidate]:
        found = candidates(question.claim, self.hits(question))
        return found if question.chosen else shortlist(found, question.admits)

    def hits(self, question: Question) -> list[Hit]:
        if question.chosen:
            return [Hit(Passage(0, (sentence,))) for sentence in question.chosen]
        hits = [Hit(passage, shelf=-1) for page in question.pages for passage in page.passages()]
        return hits + find_passages(question.claim, question.shelves, self.embed)

    def embed(self, text: str) -> np.ndarray:
        return self.embedder([text])[0]

    def with_hops(self, questions: Sequence[Question], rankings: Sequence[list[Ranked]]) -> list[list[Ranked]]:
        found = [
            [hop for hop in second_hops(q.claim, ranked, [s.lexical for s in q.shelves]) if q.admits(hop.sentence)]
            for q, ranked in zip(questions, rankings, strict=True)
        ]
        pairs = [(q.claim, hop.sentence.with_title()) for q, hops in zip(questions, found, strict=True) for hop in hops]
        logits = iter(self.ranker(pairs)[:, -1].tolist())
        return [
            interleave(ranked, [(hop, next(logits)) for hop in hops])
            for ranked, hops in zip(rankings, found, strict=True)
        ]


@dataclass(frozen=True)
class Checker(Finder):
    panel: Panel
    languages: Collection[str] = ("en",)

    def can_read(self, claim: str) -> bool:
        """A pair is cut from its longer side, so a claim within half the limit is never cut."""
        models = (verifier.model for verifier in self.panel.verifiers)
        return all(len(model.encode(claim)) < model.manifest.max_tokens // 2 for model in models)

    def is_english(self, claim: str) -> bool:
        """The rules for parts, figures, names and hearsay are English ones."""
        return set(self.languages) == {"en"} or ("en" in self.languages and not foreign(claim, ["en"]))

    def check(self, questions: Sequence[Question], *, stances: bool = False) -> list[Verdict]:
        """`stances` also reads each sentence alone, for display. It never changes a verdict."""
        families = [
            [q, *(replace(q, claim=part) for part in split_claim(q.claim) if self.is_english(q.claim))]
            for q in questions
        ]
        briefs = self.briefs([question for family in families for question in family])
        verdicts = iter(answer_all([weigh(brief, self.panel, stances=stances) for brief in briefs]))
        return [join(next(verdicts), list(islice(verdicts, len(family) - 1))) for family in families]

    def briefs(self, questions: Sequence[Question]) -> list[Brief]:
        return [self.brief(*pair) for pair in zip(questions, self.rankings(questions), strict=True)]

    def brief(self, question: Question, ranked: list[Ranked]) -> Brief:
        brief = (of_chosen if question.chosen else of_found)(question.claim, ranked)
        if not (question.chosen or self.on_topic(brief)):
            return Brief(question.claim, brief.shown)
        return replace(brief, is_english=self.is_english(question.claim))

    def on_topic(self, brief: Brief) -> bool:
        """Verifiers can take unrelated text for a contradiction, so they are given none."""
        if brief.relevance > RELEVANT or not brief.key:
            return True
        # The ranker leans on shared words, and marks a paraphrase down.
        vector, *others = self.embedder([brief.claim, *(premise([sentence]) for sentence in brief.key)])
        return max(vector @ other for other in others) > SIMILAR
