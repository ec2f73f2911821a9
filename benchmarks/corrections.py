"""Fits the corrections' ranking weights, and scores corrections with weights that were fitted without their rows."""

import json
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from benchmarks.bench import FOLDS, Bench, Calibrations, Row, Source, open_bench, parser, remember
from benchmarks.harness import report, rows
from ml.correction.corrector import Corrector, as_understood, grounds
from ml.correction.masks import missing_words
from ml.correction.ranking import SHIPPED, Signs
from ml.labels import Label
from ml.metrics.sari import sari
from ml.verification.verdict import Verdict
from ml.verification.verifier import premise

CREDIT = "FEVER-Symmetric (Schuster et al. 2019) and Factcheck-Bench (Wang et al. 2023), written by their annotators"
RIDGE = 0.5
# A candidate teaches nothing unless it comes this close to the reference, by SARI.
CLOSE = 0.55

# One claim's candidates: their signs, and which of them are the best.
Lesson = tuple[np.ndarray, np.ndarray]


def lesson(corrector: Corrector, row: Row, verdict: Verdict) -> Lesson | None:
    claim = verdict.claim
    if not verdict.findings:
        return None
    evidence = as_understood(claim, grounds(verdict.findings))
    text = premise(evidence)
    options = corrector.rank(claim, text, corrector.options(claim, evidence, missing_words(claim, text)))
    scores = np.array([sari(claim, option.text, row["reference"]).final for option in options])
    if not options or scores.max() < CLOSE:
        return None
    return np.array([option.signs for option in options]), scores > scores.max() - 0.02


def fit(lessons: Sequence[Lesson]) -> Signs:
    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, gradient = RIDGE * weights @ weights / 2, RIDGE * weights
        for signs, best in lessons:
            shares = softmax(signs @ weights)
            total -= np.log(shares @ best)
            gradient = gradient + (shares - shares * best / (shares @ best)) @ signs
        return total, gradient

    return Signs(*minimize(loss, np.zeros(len(Signs._fields)), jac=True, method="L-BFGS-B").x.round(2).tolist())


def verdicts_by_fold(bench: Bench, source: Source, calibrations: Calibrations) -> dict[int, list[tuple[Row, Verdict]]]:
    folds = {held: [row for row in source.rows if source.fold(row) == held] for held in range(FOLDS)}
    return {
        held: list(zip(claims, bench.check(claims, calibrations[held], stances=True), strict=True))
        for held, claims in folds.items()
    }


def cross_validate(bench: Bench, corrector: Corrector, sets: dict[str, Source], calibrations: Calibrations) -> Signs:
    """Reports each set, and gives the weights fitted on everything."""
    checked = {name: verdicts_by_fold(bench, source, calibrations) for name, source in sets.items()}
    lessons = [
        (held, found)
        for folds in checked.values()
        for held, pairs in folds.items()
        for row, verdict in pairs
        if row["label"] == Label.REFUTES and (found := lesson(corrector, row, verdict))
    ]
    weights = [fit([found for fold, found in lessons if fold != held]) for held in range(FOLDS)]
    for name, folds in checked.items():
        predictions = []
        for held, pairs in folds.items():
            own = Corrector(bench.calibrated(calibrations[held]), corrector.filler, weights[held])
            made = own.correct_all([verdict for _, verdict in pairs])
            predictions += [{"id": r["id"], "correction": c and c.text} for (r, _), c in zip(pairs, made, strict=True)]
        report(name, **bench.scorer(sets[name].rows, predictions))
    return fit([found for _, found in lessons])


def main() -> None:
    options = parser(__doc__).parse_args()
    with open_bench(options) as bench:
        from factdesk.checks import engine

        remember(engine.corrector().filler)
        short = replace(bench.sets["symmetric"], rows=rows(options.data / "corrections.jsonl"))
        sets = {"corrections": short, "revisions": bench.sets["revisions"]}
        weights = cross_validate(bench, engine.corrector(), sets, bench.calibrations())
        if options.save:
            SHIPPED.write_text(json.dumps({"fitted_on": CREDIT, "weights": weights._asdict()}, indent=2) + "\n")


if __name__ == "__main__":
    main()
