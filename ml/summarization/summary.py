"""A summary, and what it is made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from PIL.Image import Image

from ml.checker import Question
from ml.labels import Label
from ml.pages import Sentence
from ml.verification.verdict import Finding, Verdict

NEUTRAL = Label.NOT_ENOUGH_INFO
# A longer title is cut where it introduces its source.
TITLE_WORDS = 25


@dataclass(frozen=True)
class Case:
    """A question that has been checked. `findings` carry their stances, and `reasons` are what its cross-checks cite.

    `accepted` is what a person relies on. `pictures` are for a trained writer; their text is among the sentences.
    """

    question: Question
    label: Label
    findings: Sequence[Finding]
    reasons: Sequence[Sentence] = ()
    accepted: Sequence[Sentence] = ()
    pictures: Sequence[Image] = ()

    @classmethod
    def of(cls, question: Question, verdict: Verdict) -> "Case":
        reasons = [reason.sentence for each in (verdict, *verdict.parts) for reason in each.reasons if reason.sentence]
        return cls(question, verdict.label, verdict.findings, reasons)

    @property
    def claim(self) -> str:
        return self.question.claim

    @property
    def is_undermined(self) -> bool:
        return any(finding.deciding and not self.question.admits(finding.sentence) for finding in self.findings)

    def stance(self, sentence: Sentence) -> Label:
        return self.stances.get(sentence, NEUTRAL)

    @cached_property
    def stances(self) -> dict[Sentence, Label]:
        """Sentences that decide only together count for the verdict."""
        own = {f.sentence: f.stance for f in self.findings if f.stance and f.stance != NEUTRAL}
        # The first verifier takes what merely says something else for a contradiction, and has been overruled.
        if self.label == NEUTRAL and Label.SUPPORTS not in own.values():
            return {}
        if self.label == Label.SUPPORTS:
            backing = {f.sentence.page for f in self.findings if f.deciding}
            own = {s: stance for s, stance in own.items() if stance == self.label or s.page not in backing}
        return {f.sentence: self.label for f in self.findings if f.deciding} | own


class Line(NamedTuple):
    """The source's own words, unless `is_written` by a model. One that `is_disputing` contradicts the best line.

    A scrap, such as a dateline or a heading, is no sentence.
    """

    text: str
    cites: tuple[Sentence, ...]
    is_written: bool = False
    is_disputing: bool = False
    is_scrap: bool = False


class Paragraph(NamedTuple):
    """What one source has for one side."""

    stance: Label
    lines: Sequence[Line]

    @property
    def source(self) -> Sentence:
        return self.lines[0].cites[0]


class Summary(NamedTuple):
    """`unmentioned` are the claim's names and figures that are in none of the passages found.

    `writer` names the model, if it wrote any of the lines. `is_undermined` says that a deciding sentence is rejected.
    """

    paragraphs: Sequence[Paragraph]
    unmentioned: Sequence[str] = ()
    writer: str = ""
    is_undermined: bool = False
