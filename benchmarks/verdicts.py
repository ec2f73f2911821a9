"""Fits the calibration and scores the verdicts on each set, cross-validated where the set is fitted on."""

from benchmarks.ablations import ablate
from benchmarks.bench import open_bench, parser
from ml.verification.calibration import SHIPPED


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--ablate", action="store_true", help="also score with each part switched off")
    options = arguments.parse_args()
    with open_bench(options) as bench:
        calibrations = bench.calibrations()
        if options.save:
            calibrations[None].save(SHIPPED)
        bench.report(calibrations, "everything")
        if options.ablate:
            ablate(bench, calibrations)


if __name__ == "__main__":
    main()
