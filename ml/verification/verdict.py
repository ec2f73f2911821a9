"""From ranked evidence to a verdict: what the verifier reads, and what follows from its readings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ml.labels import LABELS, Label
from ml.pages import Sentence
from ml.retrieval.terms import unqualified
from ml.verification.calibration import Calibration, features

Group = tuple[Sentence, ...]

# How sure the verifier must be of each side before two sources are said to disagree.
CONFLICT = 0.9


@dataclass(frozen=True)
class Brief:
    """A claim's evidence, best first.

    `key` is the part read together for the verdict, and is empty when nothing is on topic.
    `rivals` come from other sources and are read alone, in case they disagree with the best.
    """

    claim: str
    evidence: Group = ()
    on_topic: Group = ()
    key: Group = ()
    rivals: Group = ()

    def readings(self, stances: bool) -> list[Group]:
        if not self.key:
            return []
        alone = [self.key[0], *self.rivals, *(self.on_topic if stances else ())]
        return list(dict.fromkeys([self.key, *((sentence,) for sentence in alone)]))


@dataclass(frozen=True)
class Finding:
    sentence: Sentence
    stance: Label | None
    deciding: bool


@dataclass(frozen=True)
class Verdict:
    """`features` is None where a rule gave the verdict: nothing is on topic, or the sources conflict."""

    label: Label
    probabilities: dict[Label, float]
    findings: list[Finding]
    conflicting: bool = False
    features: np.ndarray | None = None

    @property
    def confidence(self) -> float | None:
        return None if self.features is None else self.probabilities[self.label]


def decide(brief: Brief, read: Mapping[Group, np.ndarray], calibration: Calibration) -> Verdict:
    def stance(sentence: Sentence) -> Label | None:
        if sentence not in brief.on_topic:
            return Label.NOT_ENOUGH_INFO
        alone = read.get((sentence,))
        return None if alone is None else likeliest(calibration.probabilities(features(alone, alone)))

    def findings(deciding: Sequence[Sentence]) -> list[Finding]:
        return [Finding(sentence, stance(sentence), sentence in deciding) for sentence in brief.evidence]

    sides = conflict([*brief.key[:1], *brief.rivals], read)
    if sides or not brief.key:
        unsettled = {label: float(label == Label.NOT_ENOUGH_INFO) for label in LABELS}
        return Verdict(Label.NOT_ENOUGH_INFO, unsettled, findings(sides), conflicting=bool(sides))
    row = features(read[brief.key[:1]], read[brief.key])
    probabilities = calibration.probabilities(row)
    label = likeliest(probabilities)
    # Where no sentence gives the verdict alone, they give it together.
    deciding = [sentence for sentence in brief.key if stance(sentence) == label] or brief.key
    return Verdict(label, probabilities, findings(() if label == Label.NOT_ENOUGH_INFO else deciding), features=row)


def likeliest(probabilities: Mapping[Label, float]) -> Label:
    return max(probabilities, key=probabilities.__getitem__)


def conflict(sentences: Sequence[Sentence], read: Mapping[Group, np.ndarray]) -> Group:
    """A sentence for the claim and one against it, from different sources, or nothing."""

    def firmly(label: Label) -> list[Sentence]:
        return [s for s in sentences if np.exp(read[(s,)][LABELS.index(label)]) > CONFLICT]

    pairs = ((a, b) for a in firmly(Label.SUPPORTS) for b in firmly(Label.REFUTES) if separate_sources(a, b))
    return next(pairs, ())


def separate_sources(a: Sentence, b: Sentence) -> bool:
    """Namesakes, such as Alien (film) and Alien (band), differ without disagreeing."""
    namesakes = a.title != b.title and unqualified(a.title) == unqualified(b.title)
    return a.page != b.page and not namesakes
