"""About a hundred words on one claim, from any number of sources (Chen, section 3.1)."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from joblib import cpu_count

from ml.checker import Checker
from ml.figures.reading import stated
from ml.retrieval.terms import terms
from ml.summarization.arranging import arrange
from ml.summarization.choosing import Choice
from ml.summarization.excerpts import excerpt
from ml.summarization.pool import gather
from ml.summarization.summary import Case, Line, Summary
from ml.verification.names import proper_names


@dataclass(frozen=True)
class Summarizer:
    checker: Checker

    def summarize_all(self, cases: Sequence[Case]) -> list[Summary]:
        with ThreadPoolExecutor(cpu_count()) as pool:
            return list(pool.map(self.summarize, cases))

    def summarize(self, case: Case) -> Summary:
        pool = gather(self.checker, case)
        lines = [Line(excerpt(sentence.text, case.claim), (sentence,)) for sentence in Choice(case, pool).make()]
        particulars = [*proper_names(case.claim), *(figure.text for figure in stated(case.claim))]
        unmentioned = [text for text in dict.fromkeys(particulars) if terms(text) and not terms(text) & pool.said]
        return Summary(arrange(case, lines), unmentioned)
