"""Rewordings that might be right, and the faults that rule one out whatever the verifier says."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from ml.correction.edits import WORD, Edit, Kind, apply
from ml.correction.grammar import NAME, fits, main_verb, shape
from ml.correction.masks import content
from ml.figures.dates import MONTH
from ml.figures.figure import DATE
from ml.figures.reading import stated
from ml.pages import Sentence
from ml.retrieval.terms import terms
from ml.verification.brief import Brief
from ml.verification.names import proper_names
from ml.verification.pairing import pairs, restate

# Of the best edits at different places, so many are tried together.
PAIRED = 10
DATE_PARTS = [re.compile(rf"\b(?:{part})\b") for part in (r"\d{4}", MONTH, r"\d\d?(?:st|nd|rd|th)?")]


class Candidate(NamedTuple):
    text: str
    edits: tuple[Edit, ...]
    signs: Sequence[float] = ()
    score: float = 0.0


def figure_edits(claim: str, evidence: Sequence[Sentence]) -> Iterator[tuple[Edit, ...]]:
    brief = Brief(claim, key=tuple(evidence))
    for figure in stated(claim):
        for pair in pairs(figure, brief):
            if not figure.same_as(pair.found):
                restated = restate(claim, [pair])
                whole = restated[figure.start : len(restated) - len(claim) + figure.end]
                in_kind = redated(figure.text, pair.found.text) if figure.kind == DATE else None
                if claim[: figure.start].endswith(("the ", "early ", "late ")):
                    whole = whole.removeprefix("the ")
                # "Half the vote" becomes "41% of the vote".
                whole += " of" * (figure.text.endswith("half") and not claim.startswith(" of", figure.end))
                yield (
                    Edit(figure.start, figure.end, in_kind or whole, Kind.DATE if figure.kind == DATE else Kind.AMOUNT),
                )


def swaps(claim: str) -> Iterator[tuple[Edit, ...]]:
    """Two names on either side of the verb, or two amounts of a kind, the other way round."""
    names = [(name.start(), name.end(), "name") for name in NAME.finditer(claim) if is_plain_name(name[0])][:2]
    amounts = [(figure.start, figure.end, figure.kind) for figure in stated(claim)][:4]
    across = names if len(names) == 2 and names[0][1] <= main_verb(claim)[0] else []
    for (a, b, kind), (c, d, other) in (*combinations(across, 2), *combinations(amounts, 2)):
        if kind == other:
            yield Edit(a, b, claim[c:d], Kind.SWAP), Edit(c, d, claim[a:b], Kind.SWAP)


def is_plain_name(text: str) -> bool:
    """Not "The Greens", "Ann's" or "Ann and Tom", which cannot stand just anywhere that a name can."""
    return proper_names(text) == [text]


def redated(claimed: str, found: str) -> str | None:
    """The source's date, written the claim's way and no more exactly."""
    for part in DATE_PARTS:
        ours, theirs = part.findall(claimed), part.findall(found)
        if ours and (len(ours), len(theirs)) != (1, 1):
            return None
        claimed = part.sub(theirs[0], claimed) if ours else claimed
    return claimed if any(part.search(claimed) for part in DATE_PARTS) else None


def candidate(claim: str, edits: tuple[Edit, ...]) -> Candidate:
    return Candidate(apply(claim, edits), edits)


def two_errors(claim: str, ranked: Sequence[Candidate]) -> Iterator[Candidate]:
    """With its subject changed as well, it would be another claim."""
    mending = [c.edits for c in ranked if c.edits[0].kind != Kind.DENY and not changes_subject(claim, c.edits[0])]
    for one, other in combinations(mending[:PAIRED], 2):
        if all(a.end < b.start or b.end < a.start for a, b in product(one, other)):
            yield candidate(claim, one + other)


def changes_subject(claim: str, edit: Edit) -> bool:
    return (
        edit.kind == Kind.FILL and edit.end <= main_verb(claim)[0] and "," not in claim[edit.end : main_verb(claim)[0]]
    )


def is_sound(claim: str, option: Candidate, evidence: str) -> bool:
    fills = (edit for edit in option.edits if edit.kind == Kind.FILL)
    is_new = option.text.lower() != claim.lower() and repeats(option.text) <= repeats(claim)
    return is_new and all(is_apt(claim, edit, evidence) for edit in fills)


def is_apt(claim: str, edit: Edit, evidence: str) -> bool:
    old = claim[edit.start : edit.end]
    # Cutting the false part out corrects nothing.
    if content(edit.text) <= terms(old) or not fits(claim, (edit.start, edit.end), edit.text, evidence):
        return False
    if not changes_subject(claim, edit):
        return True
    # The claim must stay about something that it named: "Munro directed Salt Harvest", for "Weil directed" it.
    anchored = any(
        terms(name) & terms(evidence) for name in proper_names(claim[: edit.start] + "," + claim[edit.end :])
    )
    return anchored and shape(old) == shape(edit.text)


def repeats(text: str) -> int:
    said = [stems for word in WORD.findall(text) if (stems := content(word))]
    return len(said) - len(set(said)) + len(re.findall(r"\b(\w+) \1\b|\b(?:an?|the) (?:an?|the)\b", text))
