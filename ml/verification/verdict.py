"""A suggested verdict, with all that is shown beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ml.labels import LABELS, Label
from ml.pages import Sentence
from ml.verification.reasons import Reason

# The probability given to a label that a rule, not the verifiers, has set.
RULED = {Label.SUPPORTS: 0.85, Label.REFUTES: 0.85, Label.NOT_ENOUGH_INFO: 0.51}


@dataclass(frozen=True)
class Finding:
    sentence: Sentence
    stance: Label | None
    deciding: bool


@dataclass(frozen=True)
class Verdict:
    """`ruled` says that the probabilities are nominal. `features` are what the head saw, and what it is fitted on."""

    claim: str
    probabilities: dict[Label, float]
    findings: Sequence[Finding] = ()
    ruled: bool = False
    calibrated: bool = False
    conflicting: bool = False
    reasons: Sequence[Reason] = ()
    parts: Sequence["Verdict"] = ()
    features: np.ndarray | None = None

    @property
    def label(self) -> Label:
        return likeliest(self.probabilities)

    @property
    def confidence(self) -> float | None:
        return None if self.ruled else self.probabilities[self.label]

    def overruled(self, label: Label) -> "Verdict":
        return replace(self, probabilities=nominal(label, self.probabilities), ruled=True)


def likeliest(probabilities: Mapping[Label, float]) -> Label:
    return max(probabilities, key=probabilities.__getitem__)


def nominal(label: Label, overruled: Mapping[Label, float] | None = None) -> dict[Label, float]:
    """The other two labels keep their proportions. With nothing overruled, nothing relevant was found."""
    share, before = (RULED[label], overruled) if overruled else (0.9, dict.fromkeys(LABELS, 1.0))
    rest = sum(before.values()) - before[label]
    return {other: share if other == label else (1 - share) * before[other] / rest for other in LABELS}
