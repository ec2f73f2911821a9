"""Fits the calibration and scores the verdicts on each set, cross-validated where the set is fitted on."""

import argparse
import runpy
from pathlib import Path

from benchmarks.ablations import ablate
from benchmarks.bench import Bench, remember, sources
from benchmarks.harness import in_process
from ml.verification.calibration import SHIPPED


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("bench", type=Path, help="holds the scorer, score.py")
    parser.add_argument("--collection", default="wiki", help="holds FEVER's pages")
    parser.add_argument("--save", action="store_true", help="replace the shipped calibration")
    parser.add_argument("--ablate", action="store_true", help="also score with each part switched off")
    options = parser.parse_args()
    with in_process(options.collection) as (checker, shelves):
        for model in (checker.ranker, checker.embedder, *(verifier.model for verifier in checker.panel.verifiers)):
            remember(model)
        bench = Bench(checker, shelves, sources(options.data), runpy.run_path(str(options.bench / "score.py"))["score"])
        calibrations = bench.calibrations()
        if options.save:
            calibrations[None].save(SHIPPED)
        bench.report(calibrations, "everything")
        if options.ablate:
            ablate(bench, calibrations)


if __name__ == "__main__":
    main()
