"""The FEVER shared task's measures (Thorne, section 3.5.1), as its official scorer computes them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple, Self

from ml.labels import Label
from ml.metrics.counting import f1

MAX_EVIDENCE = 5

Pointer = tuple[str, int]


@dataclass(frozen=True)
class Case:
    """One claim's gold answer beside its prediction. Any one of `groups` is enough evidence."""

    label: Label
    groups: Sequence[frozenset[Pointer]]
    predicted_label: Label | None
    predicted: Sequence[Pointer]

    @classmethod
    def from_rows(cls, gold: Mapping[str, Any], prediction: Mapping[str, Any]) -> Self:
        predicted_label = prediction["predicted_label"]
        return cls(
            Label(gold["label"].upper()),
            [frozenset((page, line) for _, _, page, line in group) for group in gold["evidence"]],
            Label(predicted_label.upper()) if predicted_label else None,
            [(page, line) for page, line in prediction["predicted_evidence"][:MAX_EVIDENCE]],
        )


class Scores(NamedTuple):
    fever_score: float
    accuracy: float
    precision: float
    recall: float
    f1: float


def has_right_label(case: Case) -> bool:
    return case.label == case.predicted_label


def has_evidence(case: Case) -> bool:
    return any(group <= set(case.predicted) for group in case.groups)


def is_strictly_right(case: Case) -> bool:
    return has_right_label(case) and (case.label == Label.NOT_ENOUGH_INFO or has_evidence(case))


def evidence_precision(case: Case) -> float:
    """Predicting nothing is perfectly precise."""
    gold = frozenset[Pointer]().union(*case.groups)
    return mean((pointer in gold for pointer in case.predicted), default=1.0)


def score(cases: Sequence[Case]) -> Scores:
    verifiable = [case for case in cases if case.label != Label.NOT_ENOUGH_INFO]
    precision = mean(map(evidence_precision, verifiable), default=1.0)
    recall = mean((has_evidence(case) or not any(case.groups) for case in verifiable), default=0.0)
    return Scores(
        fever_score=mean(map(is_strictly_right, cases), default=0.0),
        accuracy=mean(map(has_right_label, cases), default=0.0),
        precision=precision,
        recall=recall,
        f1=f1(precision, recall),
    )


def mean(values: Iterable[float], default: float) -> float:
    return fmean(list(values) or [default])
