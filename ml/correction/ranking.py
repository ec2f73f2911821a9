"""How likely a rewording is to be the one that a person would write, before any verifier reads it."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ml.correction.candidates import Candidate
from ml.correction.edits import WORD, Edit, Kind
from ml.correction.grammar import in_name, is_noun, main_verb, neighbours, settings, shape
from ml.correction.masks import content
from ml.retrieval.terms import terms
from ml.runtime.model import Model

# Fitted by `python -m benchmarks.corrections --save`.
SHIPPED = Path(__file__).with_name("weights.json")
NEGATIVE = re.compile(r"\b(?:not|never|no|without|neither|nor|failed|refused|yet to)\b|n['’]t", re.IGNORECASE)


class Signs(NamedTuple):
    """A candidate's are the sum of its edits'."""

    fill: float = 0
    amount: float = 0
    date: float = 0
    opposite: float = 0
    swap: float = 0
    affirm: float = 0
    widen: float = 0
    deny: float = 0
    denied_by_evidence: float = 0
    fluency: float = 0  # the filler's odds for the new words
    old_odds: float = 0
    alike: float = 0  # between the old words and the new, by the embedder
    same_shape: float = 0  # a year for a year, a name for a name
    verb: float = 0
    added: float = 0
    longer: float = 0
    unfounded_removed: float = 0  # words that the evidence lacks
    founded_removed: float = 0
    same_neighbour: float = 0  # the new words stand beside the same word in the evidence
    cuts_name: float = 0
    cuts_phrase: float = 0
    in_subject: float = 0


def denies(evidence: str, claim: str) -> bool:
    """Whether a denial in it touches what the claim says of its subject."""
    said = content(claim[main_verb(claim)[0] :])
    return any(said & terms(" ".join(evidence[cue.end() :].split()[:4])) for cue in NEGATIVE.finditer(evidence))


def load_weights() -> Signs:
    return Signs(**json.loads(SHIPPED.read_text())["weights"])


def signs(claim: str, evidence: str, options: Sequence[Candidate], embedder: Model) -> list[Signs]:
    edits = list(dict.fromkeys(edit for option in options for edit in option.edits))
    swaps = [(claim[edit.start : edit.end], edit.text) for edit in edits if edit.kind == Kind.FILL]
    phrases = list(dict.fromkeys(phrase for swap in swaps for phrase in swap))
    vectors = dict(zip(phrases, embedder(phrases), strict=True))
    alike = {(old, new): float(vectors[old] @ vectors[new]) for old, new in swaps}
    rows = {e: edit_signs(claim, evidence, e, alike.get((claim[e.start : e.end], e.text), 0)) for e in edits}
    return [Signs(*np.sum([rows[edit] for edit in option.edits], axis=0).tolist()) for option in options]


def edit_signs(claim: str, evidence: str, edit: Edit, alike: float) -> Signs:
    old, new = claim[edit.start : edit.end], edit.text
    if edit.kind != Kind.FILL:
        denied = edit.kind == Kind.DENY and denies(evidence, claim)
        return Signs(**{edit.kind: bool(old or new)}, denied_by_evidence=denied)
    old_words, new_words = WORD.findall(old), WORD.findall(new)
    before, after = neighbours(claim, edit.start, edit.end)
    around = settings(new, evidence)
    return Signs(
        fill=1,
        unfounded_removed=min(len(content(old) - terms(evidence)), 3),
        fluency=max(edit.odds, -20) / 5,
        old_odds=max(edit.old_odds, -20) / 5,
        alike=alike,
        same_shape=shape(old) == shape(new),
        verb=(edit.start, edit.end) == main_verb(claim),
        added=len(new_words) - 1,
        longer=abs(len(new_words) - len(old_words)),
        founded_removed=len(content(old) & terms(evidence) - terms(new)),
        same_neighbour=max([(b == before != "") + (a == after != "") for b, a in around] or [0]),
        cuts_name=all(in_name(b, new_words[0]) or in_name(new_words[-1], a) for b, a in around),
        # "A fashion" for "a fashion model": the claim's noun phrase ends here, and the evidence's goes on.
        cuts_phrase=not content(after) and all(is_noun(a) for _, a in around),
        in_subject=edit.end <= main_verb(claim)[0],
    )
