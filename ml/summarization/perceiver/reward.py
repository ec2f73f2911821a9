"""How well a summary lets the verifier reach the right verdict."""

from collections.abc import Sequence

import numpy as np

from ml.labels import LABELS, Label
from ml.pages import Sentence
from ml.verification.verifier import Verifier


def entailment_reward(chances: np.ndarray, labels: Sequence[Label | None]) -> np.ndarray:
    """Equation 3.4: the true label's probability, less half of each other label's. From -0.5 to 1."""
    right = chances[np.arange(len(labels)), [LABELS.index(Label(str(label))) for label in labels]]
    return right - 0.5 * (chances.sum(axis=1) - right)


def judge(verifier: Verifier, claims: Sequence[str], summaries: Sequence[str]) -> np.ndarray:
    """The labels' probabilities, given each summary alone. Samples often repeat, and are read once."""
    pairs = list(zip(claims, summaries, strict=True))
    places = {pair: at for at, pair in enumerate(dict.fromkeys(pairs))}
    readings = verifier.read([([Sentence(0, "", "", 0, summary)], claim) for claim, summary in places])
    return np.exp(readings)[[places[pair] for pair in pairs]]
