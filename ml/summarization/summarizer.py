"""About a hundred words on one claim, from any number of sources (Chen, section 3.1)."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Protocol

from joblib import cpu_count
from PIL.Image import Image

from ml.checker import RELEVANT, Checker
from ml.figures.reading import stated
from ml.pages import Sentence
from ml.retrieval.terms import terms
from ml.summarization.arranging import arrange
from ml.summarization.choosing import WEIGHTS, Choice, Merits
from ml.summarization.disputes import disputing
from ml.summarization.excerpts import excerpt
from ml.summarization.grounding import grounded
from ml.summarization.pool import Pool, gather
from ml.summarization.summary import NEUTRAL, Case, Line, Summary
from ml.verification.brief import Brief
from ml.verification.names import proper_names
from ml.verification.verifier import premise


class Writer(Protocol):
    version: str

    def write(self, claim: str, documents: Sequence[str], images: Sequence[Image] = ()) -> str: ...


@dataclass(frozen=True)
class Summarizer:
    """With no `writer`, every sentence is a quote."""

    checker: Checker
    writer: Writer | None = None

    def summarize_all(self, cases: Sequence[Case]) -> list[Summary]:
        with ThreadPoolExecutor(cpu_count()) as pool:
            return list(pool.map(self.summarize, cases))

    def summarize(self, case: Case) -> Summary:
        pool = gather(self.checker, case)
        lines = self.quotes(case, pool)
        if self.writer and lines:
            lines = self.rewritten(self.writer, case, pool, lines)
        particulars = [*proper_names(case.claim), *(figure.text for figure in stated(case.claim))]
        unmentioned = [text for text in dict.fromkeys(particulars) if terms(text) and not terms(text) & pool.said]
        writer = self.writer.version if self.writer and any(line.is_written for line in lines) else ""
        return Summary(arrange(case, lines), unmentioned, writer, case.is_undermined)

    def quotes(self, case: Case, pool: Pool, weights: Merits = WEIGHTS) -> list[Line]:
        choice = Choice(case, pool, weights)
        leading = choice.leading() or self.paraphrase(case, pool)
        is_one_sided = len(leading) == 1 and not pool.options[leading[0]].is_scrap
        rival = disputing(self.checker.panel.verifiers[0], case, pool, leading[0]) if is_one_sided else None
        chosen = choice.make([*leading, rival] if rival else leading)
        return [
            Line(excerpt(s.text, case.claim), (s,), is_disputing=s == rival, is_scrap=pool.options[s].is_scrap)
            for s in chosen
        ]

    def paraphrase(self, case: Case, pool: Pool) -> list[Sentence]:
        """The ranker's best, where it is on the claim's topic in other words."""
        best = sorted(pool.options.values(), key=lambda option: (option.is_scrap, -option.relevance))[:1]
        briefs = [Brief(case.claim, key=(option.sentence,), relevance=option.relevance) for option in best]
        return [brief.key[0] for brief in briefs if self.checker.on_topic(brief)]

    def rewritten(self, writer: Writer, case: Case, pool: Pool, quotes: list[Line]) -> list[Line]:
        """A side that the writer leaves out, or a sentence that a person accepted, is quoted after all."""
        relevant = [o.sentence for o in pool.options.values() if o.relevance > RELEVANT and not o.is_scrap]
        sources = list(dict.fromkeys([*(quote.cites[0] for quote in quotes), *relevant]))
        pages = dict.fromkeys(source.page for source in sources)
        documents = [premise([source for source in sources if source.page == page]) for page in pages]
        lines = grounded(self.checker, writer.write(case.claim, documents, case.pictures), sources)
        if not lines:
            return quotes
        for quote in quotes:
            cited, [source] = [sentence for line in lines for sentence in line.cites], quote.cites
            is_missing_side = case.stance(source) not in (NEUTRAL, *map(case.stance, cited))
            if is_missing_side or (
                source not in cited and (source in (*case.accepted, *case.reasons) or quote.is_disputing)
            ):
                lines.append(quote)
        return lines
