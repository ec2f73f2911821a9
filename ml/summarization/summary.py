"""A summary, and what it is made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ml.checker import Question
from ml.labels import Label
from ml.pages import Sentence
from ml.verification.verdict import Finding

# A longer title is cut where it introduces its source.
TITLE_WORDS = 16


@dataclass(frozen=True)
class Case:
    """A question that has been checked. `findings` carry their stances; `accepted` is what a person relies on."""

    question: Question
    findings: Sequence[Finding]
    accepted: Sequence[Sentence] = ()

    @property
    def claim(self) -> str:
        return self.question.claim

    def stance(self, sentence: Sentence) -> Label:
        return next((f.stance for f in self.findings if f.sentence == sentence and f.stance), Label.NOT_ENOUGH_INFO)


class Line(NamedTuple):
    """The source's own words, unless `is_written` by a model."""

    text: str
    cites: tuple[Sentence, ...]
    is_written: bool = False


class Paragraph(NamedTuple):
    """What one source has for one side."""

    stance: Label
    lines: Sequence[Line]

    @property
    def source(self) -> Sentence:
        return self.lines[0].cites[0]


class Summary(NamedTuple):
    """`unmentioned` are the claim's names and figures that are in none of the passages found."""

    paragraphs: Sequence[Paragraph]
    unmentioned: Sequence[str] = ()
