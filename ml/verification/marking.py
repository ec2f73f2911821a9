"""Each sentence's own side, and which of them decide. None of this changes a verdict."""

from collections.abc import Mapping

import numpy as np

from ml.labels import LABELS, Label
from ml.pages import Sentence
from ml.retrieval.terms import terms
from ml.verification.brief import Brief, Group
from ml.verification.comparing import of_another_time
from ml.verification.verdict import Finding, Verdict, likeliest
from ml.verification.verifier import SURE, chance, premise

UNSETTLED = Label.NOT_ENOUGH_INFO


def mark(
    brief: Brief, basis: Group, verdict: Verdict, sides: Mapping[Sentence, Label], read: Mapping[Group, np.ndarray]
) -> list[Finding]:
    """All that was shown or read, each with its stance where that is known."""

    def own_stance(sentence: Sentence) -> Label | None:
        if sentence not in (*brief.wide, *brief.rivals) or of_another_time(brief.claim, sentence):
            return UNSETTLED
        if sentence in brief.denials:
            return UNSETTLED
        group = brief.resolved(sentence)
        # What was read only because there was room may be about anything, and would pass for a contradiction.
        if sentence not in (*brief.key, *brief.rivals) and len(terms(premise(group)) & terms(brief.claim)) < 2:
            return UNSETTLED
        # "She won" takes a side only once it is known who she is. It borrows none that its antecedent has alone.
        if all(stance_of((member,)) in (UNSETTLED, None) for member in group):
            return stance_of(group)
        return stance_of((sentence,))

    def stance_of(group: Group) -> Label | None:
        row = read.get(group)
        if row is None:
            return None
        stance = likeliest({label: chance(row, label) for label in LABELS})
        # One sentence read by the smaller verifier is weak grounds for going against the verdict.
        return stance if stance == verdict.label or (chance(row, stance) > SURE and not verdict.ruled) else UNSETTLED

    cited = {reason.sentence: verdict.label for reason in verdict.reasons if reason.sentence}
    stances = {s: own_stance(s) for s in brief.shown + basis} | cited | dict(sides)
    deciding = [*sides]
    if verdict.label != UNSETTLED:
        # Where no sentence gives the verdict alone, they give it together.
        deciding = [s for s in basis if stances[s] == verdict.label] or [*brief.key]
        deciding += [member for sentence in deciding for member in brief.resolved(sentence)]
    return [Finding(sentence, stance, sentence in deciding) for sentence, stance in stances.items()]
