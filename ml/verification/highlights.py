"""The words that drive a verdict: those without which the verifier is much less sure of it."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ml.labels import LABELS, Label
from ml.pages import Sentence
from ml.verification.verifier import Verifier, chance

Span = tuple[int, int]

WORD = re.compile(r"[$£€]?\w+(?:['’.,-]\w+)*%?")
# Each trial is one reading. In longer evidence, neighbouring words share a trial.
MAX_TRIALS = 60
# In log odds: at least this much, and this share of what the weightiest word of the same side counts for.
LEAST_EFFECT, LEAST_SHARE = 0.5, 0.4


def decisive_words(
    verifiers: Sequence[Verifier], claim: str, evidence: Sequence[Sentence], label: Label
) -> list[list[Span]]:
    """Spans in the claim, then in each sentence, by the first verifier that gives the label on this evidence."""
    texts = [claim, *(sentence.text for sentence in evidence)]
    found: list[list[Span]] = [[] for _ in texts]
    verifier = next((v for v in verifiers if chance(v.read([(evidence, claim)])[0], label) > 0.5), None)
    if not verifier:
        return found
    step = math.ceil(sum(len(WORD.findall(text)) for text in texts) / MAX_TRIALS)
    trials = [(number, span) for number, text in enumerate(texts) for span in spans(text, step)]
    lost = effects(verifier, claim, evidence, label, trials)
    in_claim = np.array([number == 0 for number, _ in trials])
    for (number, span), effect in zip(trials, lost, strict=True):
        if effect > max(LEAST_EFFECT, LEAST_SHARE * lost[in_claim == (number == 0)].max()):
            found[number].append(span)
    return found


def effects(
    verifier: Verifier, claim: str, evidence: Sequence[Sentence], label: Label, trials: Sequence[tuple[int, Span]]
) -> np.ndarray:
    """How far the label's log odds fall without each span. Text 0 is the claim, and the sentences follow."""
    texts = [claim, *(sentence.text for sentence in evidence)]

    def without(number: int, span: Span) -> tuple[list[Sentence], str]:
        cut = [f"{text[: span[0]]}...{text[span[1] :]}" if n == number else text for n, text in enumerate(texts)]
        return [replace(sentence, text=text) for sentence, text in zip(evidence, cut[1:], strict=True)], cut[0]

    rows = verifier.read([(evidence, claim), *(without(*trial) for trial in trials)])
    column = LABELS.index(label)
    odds = rows[:, column] - np.logaddexp.reduce(np.delete(rows, column, axis=1), axis=1)
    return odds[0] - odds[1:]


def spans(text: str, step: int) -> list[Span]:
    words = list(WORD.finditer(text))
    return [(words[at].start(), words[min(at + step, len(words)) - 1].end()) for at in range(0, len(words), step)]


def merged(text: str, found: Sequence[Span]) -> list[Span]:
    """In order, and joined where only a space lies between."""
    kept: list[Span] = []
    for start, end in sorted(found):
        if kept and not text[kept[-1][1] : start].strip():
            kept[-1] = (kept[-1][0], max(end, kept[-1][1]))
        else:
            kept.append((start, end))
    return kept
