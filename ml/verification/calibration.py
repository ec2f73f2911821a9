"""A logistic head that turns two readings by the verifier into probabilities that mean what they say."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np

from ml.labels import LABELS, Label

SHIPPED = Path(__file__).with_name("calibration.json")


def features(best: np.ndarray, together: np.ndarray) -> np.ndarray:
    """Log odds of each verdict against "not enough info": for the best sentence, then for the group.

    The best sentence counts only in favour. That it settles nothing alone is no argument against the group.
    """
    return np.concatenate([np.maximum(best[:2] - best[2], 0), together[:2] - together[2]])


@dataclass(frozen=True)
class Calibration:
    """Holds only for the verifier that it names. `fitted_on` credits the data."""

    verifier: str
    fitted_on: str
    weights: list[list[float]]
    bias: list[float]

    def probabilities(self, row: np.ndarray) -> dict[Label, float]:
        logits = np.dot(self.weights, row) + self.bias
        return dict(zip(LABELS, np.exp(logits - np.logaddexp.reduce(logits)).tolist(), strict=True))

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=2) + "\n")

    @classmethod
    def fit(cls, verifier: str, fitted_on: str, rows: Sequence[np.ndarray], labels: Sequence[Label]) -> Self:
        from sklearn.linear_model import LogisticRegression

        head = LogisticRegression(max_iter=1000).fit(rows, [LABELS.index(label) for label in labels])
        return cls(verifier, fitted_on, head.coef_.round(4).tolist(), head.intercept_.round(4).tolist())


# The verifier's own probabilities for the group, unchanged.
UNCALIBRATED = Calibration("", "", [[0, 0, 1, 0], [0, 0, 0, 1], [0, 0, 0, 0]], [0, 0, 0])


def calibration_for(verifier: str, own: Path) -> Calibration:
    """The desk's own fit, else the shipped one, whichever is for this verifier."""
    fits = (Calibration(**json.loads(path.read_text())) for path in (own, SHIPPED) if path.exists())
    return next((fit for fit in fits if fit.verifier == verifier), UNCALIBRATED)
