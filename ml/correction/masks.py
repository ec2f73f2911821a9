"""Where the error may lie: spans of the claim to blank out (Thorne, section 6.5.2)."""

import re
from collections.abc import Sequence

from ml.correction.edits import WORD
from ml.labels import Label
from ml.pages import Sentence
from ml.retrieval.terms import terms
from ml.verification.highlights import Span, effects
from ml.verification.verifier import Verifier

LONGEST_WORDS, LONGEST_TAIL = 6, 4
SENSITIVE_WORDS = 3
MOST_TRIALS = 16
# Search ignores the commonest of these already.
FUNCTION_WORDS = terms(
    "he she his her him them also about after before during over under than between one only never ever did does do "
    "has been being known called named what where when while both some any other "
    "against among through within without across around upon since until toward towards"
)


def content(text: str) -> frozenset[str]:
    return terms(text) - FUNCTION_WORDS


def missing_words(claim: str, evidence: str) -> list[Span]:
    """The words that the evidence lacks."""
    return masks_around(claim, [bool(content(word[0]) - terms(evidence)) for word in WORD.finditer(claim)])


def sensitive_words(claim: str, evidence: Sequence[Sentence], verifier: Verifier) -> list[Span]:
    """The words without which the verifier is least sure that the claim is false."""
    words = list(WORD.finditer(claim))
    tried = [word.span() for word in words if content(word[0])][-MOST_TRIALS:]
    effect = dict(zip(tried, effects(verifier, claim, evidence, Label.REFUTES, [(0, s) for s in tried]), strict=True))
    weightiest = sorted(tried, key=lambda span: -effect[span])[:SENSITIVE_WORDS]
    return masks_around(claim, [word.span() in weightiest for word in words])


def masks_around(claim: str, suspect: Sequence[bool]) -> list[Span]:
    """Each run of suspect words, whole names for parts of them, and then wider and narrower spans."""
    words = list(WORD.finditer(claim))

    def joined(at: int) -> bool:
        """To the word before."""
        return 0 < at < len(words) and claim[words[at - 1].end() : words[at].start()] == " "

    def in_name(at: int) -> bool:
        return joined(at) and words[at - 1][0][0].isupper() and words[at][0][0].isupper()

    def whole_name(first: int, last: int) -> tuple[int, int]:
        while in_name(first):
            first -= 1
        while in_name(last + 1):
            last += 1
        return first, last

    pattern = "".join("x" if bad else "." if content(w[0]) else "_" for w, bad in zip(words, suspect, strict=True))
    # Errors come late in a sentence more often than early.
    runs = [(run.start(), run.end() - 1) for run in re.finditer("x+", pattern)][::-1]
    phrases = [(run.start(), run.end() - 1) for run in re.finditer("x+(?:_{1,2}x+)+", pattern)]
    singles = [(at, at) for first, last in runs for at in {first, last} if whole_name(at, at) == (at, at)]
    wider = [(first, last + 1) for first, last in runs if joined(last + 1) and pattern[last + 1] == "."]
    wider += [(first - 1, last) for first, last in runs if joined(first) and pattern[first - 1] == "."]
    tails = [(first, len(words) - 1) for first, _ in runs if first and len(words) - first <= LONGEST_TAIL]
    spans = [*(whole_name(*run) for run in runs), *phrases, *singles, *runs, *(whole_name(*s) for s in wider), *tails]
    short = dict.fromkeys(span for span in spans if span[1] - span[0] < LONGEST_WORDS and span != (0, len(words) - 1))
    return [(words[first].start(), words[last].end()) for first, last in short]
