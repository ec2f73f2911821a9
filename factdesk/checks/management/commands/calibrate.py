from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from factdesk.checks import engine, predicting
from factdesk.common.commands import DeskCommand, progress
from factdesk.common.json_lines import read_objects
from factdesk.common.model_specs import verifier_specs
from factdesk.corpus.collections import chosen_by_name
from ml.labels import LABELS, Label
from ml.verification.fitting import FEWEST_PER_LABEL, Example, fit, is_enough


class Command(DeskCommand):
    help = "Fit the verifiers' probabilities to labelled claims that they were not trained on."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", type=Path, metavar="CLAIMS", help="as for predict, with a label in each row")
        parser.add_argument("--collection", action="append", default=[], metavar="NAME")
        parser.add_argument("--credit", default="", help="whose labels these are")
        parser.add_argument("--output", type=Path, default=settings.CALIBRATION)

    def handle(
        self, *args: Any, source: Path, collection: list[str], credit: str, output: Path, **options: Any
    ) -> None:
        collections, rows = chosen_by_name(collection), read_objects(source)
        if any(row.get("label") not in LABELS for row in rows):
            raise CommandError(f"Every row needs a label: {', '.join(LABELS)}.")
        examples = []
        with progress("Checking", len(rows), " claims") as bar:
            for batch in predicting.batches(rows):
                verdicts = engine.checker().check([predicting.question(row, collections) for row in batch])
                for row, verdict in zip(batch, verdicts, strict=True):
                    if verdict.features is not None:
                        examples.append(Example(verdict.features, Label(row["label"])))
                bar.update(len(batch))
        if not is_enough(examples):
            raise CommandError(f"Calibration needs {FEWEST_PER_LABEL} claims of each label that have evidence.")
        fit([spec.identity for spec in verifier_specs()], credit or source.name, examples).save(output)
        self.stdout.write(f"Fitted on {len(examples):,} claims and saved to {output}. Restart FactDesk to use it.")
