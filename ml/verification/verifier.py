"""The entailment model: reads evidence and a claim, and scores the three labels."""

import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from ml.labels import LABELS, Label
from ml.pages import Sentence
from ml.runtime.model import Model
from ml.runtime.spec import ModelError

# Checkpoints name and order their labels as they please.
LABEL_PREFIXES = {
    Label.SUPPORTS: ("entail", "support"),
    Label.REFUTES: ("contradict", "refute"),
    Label.NOT_ENOUGH_INFO: ("neutral", "not enough", "not_enough", "nei"),
}
# Above this, the verifier is taken at its word when it is cross-checked.
ACCEPTED = 0.9
# The first verifier's own probability, above which the second seldom overturns it.
SURE = 0.98
# Four digits or more that are not a year, a decimal's tail or part of a code.
BARE_NUMBER = re.compile(r"(?<![\w.,:/-])(?!(?:1\d|20)\d\d\b)[1-9]\d{3,14}\b(?![-/,]\d)")


def label_columns(names: Sequence[str]) -> list[int]:
    columns = [i for label in LABELS for i, name in enumerate(names) if name.lower().startswith(LABEL_PREFIXES[label])]
    if len(columns) != len(LABELS):
        raise ModelError(f"A verifier needs the labels entailment, neutral and contradiction, not {', '.join(names)}.")
    return columns


def premise(sentences: Sequence[Sentence]) -> str:
    """Pages in the order given, each under its title with its sentences in reading order."""
    pages = list(dict.fromkeys(sentence.page for sentence in sentences))
    ordered = sorted(sentences, key=lambda sentence: (pages.index(sentence.page), sentence.line))
    parts = []
    for _, (first, *rest) in groupby(ordered, key=lambda sentence: sentence.page):
        parts += [first.with_title(), *(sentence.text for sentence in rest)]
    return " ".join(parts)


def grouped(text: str) -> str:
    """The verifier does not see that a spreadsheet's 41200 is a claim's 41,200."""
    return BARE_NUMBER.sub(lambda number: f"{int(number[0]):,}", text)


class Verifier:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.columns = label_columns(model.manifest.labels)

    def knows_word(self, word: str) -> bool:
        """A common word has a token of its own in lower case, and most names do not."""
        return len(self.model.tokenizer.encode(word, add_special_tokens=False)) == 1

    def read(self, readings: Sequence[tuple[Sequence[Sentence], str]]) -> np.ndarray:
        """Log probabilities in the order of `LABELS`, a row for each pair of evidence and claim."""
        logits = self.model([(grouped(premise(evidence)), grouped(claim)) for evidence, claim in readings])[
            :, self.columns
        ]
        return logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)


def chance(row: np.ndarray, label: Label = Label.SUPPORTS) -> float:
    return float(np.exp(row[LABELS.index(label)]))
