"""From one statement's evidence to its verdict: a quick reading, a careful one if need be, then cross-checks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ml.labels import LABELS, Label
from ml.pages import Sentence
from ml.verification.asking import Asking, Reading
from ml.verification.brief import Brief, Group, separate_sources
from ml.verification.calibration import Calibration, first_features, second_features
from ml.verification.comparing import compare_figures
from ml.verification.debunks import heed_denial
from ml.verification.hearsay import discount_hearsay
from ml.verification.marking import mark
from ml.verification.names import other_subject
from ml.verification.rates import count_for_rate
from ml.verification.reasons import Cause, Reason, Ruling
from ml.verification.revisions import heed_revision
from ml.verification.verdict import Finding, Verdict, nominal
from ml.verification.verifier import ACCEPTED, SURE, Verifier, chance

UNSETTLED = Label.NOT_ENOUGH_INFO


@dataclass(frozen=True)
class Panel:
    """The quick verifier, and then a larger one if there is one."""

    verifiers: Sequence[Verifier]
    calibration: Calibration


def weigh(brief: Brief, panel: Panel, *, stances: bool) -> Asking[Verdict]:
    """`stances` also reads each sentence alone, for display. It never changes a verdict."""
    if not brief.key:
        findings = [Finding(sentence, UNSETTLED, False) for sentence in brief.shown]
        return Verdict(brief.claim, nominal(UNSETTLED), findings, ruled=True)
    first, senior = panel.verifiers[0], panel.verifiers[-1]
    groups = [brief.best, brief.key, *((rival,) for rival in brief.rivals)]
    read = dict(zip(groups, (yield [Reading(first, group, brief.claim) for group in groups]), strict=True))
    features = first_features(read[brief.best], read[brief.key])
    second = senior if senior is not first and is_unsure(brief, read) else None
    basis = brief.wide if second else brief.key
    listed = brief.shown + basis if stances else ()
    singles = list(dict.fromkeys(group for sentence in listed for group in ((sentence,), brief.resolved(sentence))))
    rows = yield [
        *([Reading(second, basis, brief.claim)] if second else []),
        *(Reading(first, single, brief.claim) for single in singles),
    ]
    if second:
        features = np.concatenate([features, second_features(rows.pop(0))])
    read |= zip(singles, rows, strict=True)
    head = panel.calibration.second if second else panel.calibration.first
    verdict = Verdict(brief.claim, head.probabilities(features), calibrated=head.is_fitted, features=features)

    ruling = (yield from cross_check(brief, verdict.label, panel.verifiers)) if brief.is_english else None
    is_doubtful = verdict.label == Label.SUPPORTS and verdict.probabilities[Label.SUPPORTS] <= 0.5
    if is_doubtful and not ruling:
        ruling = Ruling(UNSETTLED, [Reason(Cause.DOUBTFUL)])
    if ruling:
        verdict = replace(verdict, reasons=ruling.reasons)
        if is_doubtful or ruling.label != verdict.label:
            verdict = verdict.overruled(ruling.label)
    if sides := (yield from conflict(brief, read, panel.verifiers)):
        verdict = replace(verdict.overruled(UNSETTLED), conflicting=True, reasons=())
    return replace(verdict, findings=mark(brief, basis, verdict, sides, read))


def is_unsure(brief: Brief, read: Mapping[Group, np.ndarray]) -> bool:
    """The first verifier also takes loosely related text for a contradiction, however sure it is."""
    sure = any(min(chance(read[brief.best], label), chance(read[brief.key], label)) > SURE for label in LABELS[:2])
    return not sure or brief.relevance < 0


def cross_check(brief: Brief, label: Label, verifiers: Sequence[Verifier]) -> Asking[Ruling | None]:
    figures = yield from compare_figures(brief, label, verifiers[-1])
    label = figures.label if figures else label
    if label == UNSETTLED:
        return figures
    other = count_for_rate(brief, label) or (yield from heed_denial(brief, label, verifiers[-1]))
    other = other or (yield from other_subject(brief, label, verifiers[-1]))
    other = other or (yield from heed_revision(brief, label, verifiers[-1]))
    return other or (yield from discount_hearsay(brief, label, verifiers, figures)) or figures


def conflict(
    brief: Brief, read: Mapping[Group, np.ndarray], verifiers: Sequence[Verifier]
) -> Asking[Mapping[Sentence, Label]]:
    """A sentence for the claim and one against it, from different sources. Each must bear a check of its own."""
    groups = [brief.best, *((rival,) for rival in brief.rivals)]
    backing, denying = ([g for g in groups if chance(read[g], label) > 0.5] for label in LABELS[:2])
    pair = next(((a, b) for a in backing for b in denying if separate_sources(a[0], b[0])), None)
    if not pair:
        return {}
    rows = yield [Reading(verifiers[-1], group, brief.claim) for group in pair]
    for group, row, label in zip(pair, rows, LABELS[:2], strict=True):
        alone = replace(brief, best=group, key=group, wide=group)
        ruling = (yield from cross_check(alone, label, verifiers)) if brief.is_english else None
        if ruling.label != label if ruling else chance(row, label) < ACCEPTED:
            return {}
    return {group[0]: label for group, label in zip(pair, LABELS[:2], strict=True)}
