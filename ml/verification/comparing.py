"""Comparing a claim's figures with its evidence's.

The verifier is good at telling whether two figures measure the same thing, and poor at arithmetic. So it
is shown the claim with the source's figures put in. If it accepts that, the arithmetic has its say.
"""

import re
from collections.abc import Sequence
from itertools import islice, product

from ml.figures.figure import COUNT, DATE, Relation, relation
from ml.figures.reading import offered, stated
from ml.labels import Label
from ml.pages import Sentence
from ml.verification.asking import Asking, Reading
from ml.verification.brief import Brief
from ml.verification.pairing import SMALL_COUNT, TRIES, Pair, pairs, restate
from ml.verification.reasons import Cause, Reason, Ruling
from ml.verification.verifier import ACCEPTED, Verifier, chance

# Under these, a different figure does not turn the claim over.
NEGATION = re.compile(r"\b(?:not|never|no|nobody|none|neither|without|except|only)\b(?! (?:more|less|fewer) than)|n't")
# Things that happen once, so that another date contradicts the claim.
ONCE = re.compile(
    r"\b(?:born|birth\w*|died|death|killed|executed|founded|formed|established|created|invented|discovered|built|"
    r"completed|opened|closed|began|begun|started|ended|finished|launched|released|published|premiered|debut\w*|"
    r"came out|first|final|enacted|destroyed|retired|graduated)\b"
)
# Things that go on or come round again, so that another date is beside the point.
AGAIN = re.compile(
    r"\b(?:lived|living|worked|played|visited|served|attended|toured|performed|met|won|lost|elected|arrested|"
    r"rose|fell|grew|increased|decreased|dropped|raised|cut|flooded|voted|spent|paid|had|was (?:an?|the))\b"
)
GRAVITY = [Cause.OTHER_TIME, Cause.FIGURE_DIFFERS, Cause.FIGURE_INEXACT, Cause.FIGURE_AGREES]
CAUSES = {
    Relation.AGREES: Cause.FIGURE_AGREES,
    Relation.DIFFERS: Cause.FIGURE_DIFFERS,
    Relation.OPEN: Cause.FIGURE_INEXACT,
}


def compare_figures(brief: Brief, label: Label, verifier: Verifier) -> Asking[Ruling | None]:
    """`label` is what the verifiers made of the claim as it stands."""
    claim = brief.claim
    options = [found for figure in stated(claim) if (found := pairs(figure, brief))]
    tried = list(islice(product(*options), TRIES)) if options and not NEGATION.search(claim) else []
    changed = [pair for pair in tried[0] if not pair.is_verbatim] if tried else []
    # With several amounts replaced, too little of the claim is left to tell whether they are the right ones.
    if not changed or sum(pair.claimed.kind != DATE for pair in changed) > 1:
        return None
    rows = yield [
        Reading(verifier, tuple(dict.fromkeys([*brief.best, *(p.sentence for p in chosen)])), restate(claim, chosen))
        for chosen in tried
    ]
    rulings = [rule(claim, chosen, label) for chosen, row in zip(tried, rows, strict=True) if chance(row) > ACCEPTED]
    # Where the verifier takes either of two figures for the one that is meant, it has not told them apart.
    return rulings[0] if len({ruling.label for ruling in rulings}) == 1 else None


def rule(claim: str, chosen: Sequence[Pair], label: Label) -> Ruling:
    causes = {pair: cause(claim, pair, label) for pair in chosen}
    # Only the figures that decide are shown.
    worst = min(causes.values(), key=GRAVITY.index)
    causes = {pair: each for pair, each in causes.items() if each == worst and not pair.is_verbatim}
    reasons = [Reason(each, p.claimed.text, p.found.text, p.found.working, p.sentence) for p, each in causes.items()]
    settled = {Cause.FIGURE_DIFFERS: Label.REFUTES, Cause.FIGURE_AGREES: Label.SUPPORTS}
    return Ruling(settled.get(worst, Label.NOT_ENOUGH_INFO), reasons, restate(claim, chosen))


def cause(claim: str, pair: Pair, label: Label) -> Cause:
    how = relation(pair.claimed, pair.found)
    if how != Relation.DIFFERS:
        return CAUSES[how]
    if pair.claimed.kind == DATE and pair.claimed.is_bounded and not ONCE.search(claim):
        measured = any(figure.kind != DATE for figure in stated(claim))
        setting = pair.claimed.text.lower().startswith(("in ", "during ", "on "))
        stands = label == Label.REFUTES and not (setting and (measured or AGAIN.search(claim)))
        return Cause.FIGURE_DIFFERS if stands else Cause.OTHER_TIME
    return Cause.FIGURE_DIFFERS if label == Label.REFUTES or not is_doubtful(pair, label) else Cause.FIGURE_INEXACT


def of_another_time(claim: str, sentence: Sentence) -> bool:
    """Last year's row of a table says nothing of this year's figure."""
    dates = [figure for figure in stated(claim) if figure.kind == DATE]
    both = list(product(dates, (figure for figure in offered(sentence.text) if figure.kind == DATE)))
    is_measured = len(dates) < len(stated(claim)) and not ONCE.search(claim)
    return is_measured and bool(both) and all(relation(*pair) == Relation.DIFFERS for pair in both)


def is_doubtful(pair: Pair, label: Label) -> bool:
    """Of "over 100 died", "67 died in action" may be only some. It takes the verifiers to say that it is all."""
    claimed, found, sentence = pair
    others = any(other.kind == found.kind and other != found for other in offered(sentence.text))
    partial = claimed.kind == COUNT and found.high < claimed.low and (others or found.high < SMALL_COUNT)
    return partial or (others and label == Label.SUPPORTS and found.kind != DATE)
