"""Fitting the heads to labelled claims."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from ml.labels import LABELS, Label
from ml.verification.calibration import FIRST_FEATURES, Calibration, Head

RIDGE = 1.0
FEWEST_PER_LABEL = 30


class Example(NamedTuple):
    """`excuse` is how right it would be to answer "not enough info" instead, from 0 to 1.

    It is for sets that say whether a claim is true, and not whether the evidence given shows it.
    """

    features: np.ndarray
    label: Label
    weight: float = 1.0
    excuse: float = 0.0


def fit(verifiers: Sequence[str], fitted_on: str, examples: Sequence[Example]) -> Calibration:
    """If too few claims went to the second verifier, its head is left unfitted."""
    first = [example._replace(features=example.features[:FIRST_FEATURES]) for example in examples]
    second = [example for example in examples if len(example.features) > FIRST_FEATURES]
    return Calibration(verifiers, fitted_on, fit_head(first), fit_head(second) if is_enough(second) else Head())


def is_enough(examples: Sequence[Example]) -> bool:
    return all(sum(example.label == label for example in examples) >= FEWEST_PER_LABEL for label in LABELS)


def fit_head(examples: Sequence[Example]) -> Head:
    inputs = np.array([[*example.features, 1] for example in examples])
    credit = np.array([np.maximum([label == e.label for label in LABELS], [0, 0, e.excuse]) for e in examples])
    weights = np.array([[example.weight] for example in examples])
    ridge = RIDGE * np.append(np.ones(inputs.shape[1] - 1), 0)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        head = flat.reshape(len(LABELS), -1)
        said = softmax(inputs @ head.T, axis=1)
        earned = (said * credit).sum(axis=1, keepdims=True)
        gradient = (weights * (said - said * credit / earned)).T @ inputs + ridge * head
        return (ridge * head**2).sum() / 2 - (weights * np.log(earned)).sum(), gradient.ravel()

    start = np.zeros(len(LABELS) * inputs.shape[1])
    best = minimize(loss, start, jac=True, method="L-BFGS-B").x.reshape(len(LABELS), -1).round(4)
    return Head(best[:, :-1].tolist(), best[:, -1].tolist())
