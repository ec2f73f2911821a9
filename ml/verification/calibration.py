"""Logistic heads that turn the verifiers' readings into probabilities that mean what they say."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from ml.labels import LABELS, Label

SHIPPED = Path(__file__).with_name("calibration.json")
FIRST_FEATURES = 4


def odds(row: np.ndarray) -> np.ndarray:
    """Log odds of each verdict against "not enough info"."""
    return row[:2] - row[2]


def first_features(best: np.ndarray, key: np.ndarray) -> np.ndarray:
    """The best sentence counts only in favour. That it settles nothing alone is no argument against the group."""
    return np.concatenate([np.maximum(odds(best), 0), odds(key)])


def second_features(wide: np.ndarray) -> np.ndarray:
    return np.concatenate([odds(wide), np.exp(wide[:2])])


@dataclass(frozen=True)
class Head:
    """With no weights, it passes on the last reading's own probabilities."""

    weights: Sequence[Sequence[float]] = ()
    bias: Sequence[float] = ()

    @property
    def is_fitted(self) -> bool:
        return bool(self.weights)

    def probabilities(self, features: np.ndarray) -> dict[Label, float]:
        last = features[2:4] if len(features) == FIRST_FEATURES else features[4:6]
        logits = np.dot(self.weights, features) + self.bias if self.is_fitted else np.append(last, 0)
        return dict(zip(LABELS, np.exp(logits - np.logaddexp.reduce(logits)).tolist(), strict=True))


@dataclass(frozen=True)
class Calibration:
    """Holds only for the verifiers that it names. `fitted_on` credits the data."""

    verifiers: Sequence[str] = ()
    fitted_on: str = ""
    first: Head = Head()
    second: Head = Head()

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=2) + "\n")


def load_calibration(path: Path) -> Calibration:
    saved = json.loads(path.read_text())
    return Calibration(saved["verifiers"], saved["fitted_on"], Head(**saved["first"]), Head(**saved["second"]))


def calibration_for(verifiers: Sequence[str], own: Path) -> Calibration:
    """The desk's own fit, else the shipped one. The first head holds whatever the second verifier is."""
    fits = [load_calibration(path) for path in (own, SHIPPED) if path.exists()]
    exact = (fit for fit in fits if list(fit.verifiers) == list(verifiers))
    partial = (Calibration(verifiers, fit.fitted_on, fit.first) for fit in fits if fit.verifiers[0] == verifiers[0])
    return next(exact, None) or next(partial, Calibration())
