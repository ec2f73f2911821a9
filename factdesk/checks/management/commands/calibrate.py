from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from factdesk.checks import engine, predicting
from factdesk.common.commands import DeskCommand, progress
from factdesk.common.json_lines import read_objects
from factdesk.common.model_specs import verifier_spec
from factdesk.corpus.collections import chosen_by_name
from ml.labels import LABELS, Label
from ml.verification.calibration import Calibration

FEWEST_PER_LABEL = 30


class Command(DeskCommand):
    help = "Fit the verifier's probabilities to labelled claims that it was not trained on."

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
        features, labels = [], []
        with progress("Checking", len(rows), " claims") as bar:
            for batch in predicting.batches(rows):
                verdicts = engine.checker().check([predicting.question(row, collections) for row in batch])
                for row, verdict in zip(batch, verdicts, strict=True):
                    if verdict.features is not None:
                        features.append(verdict.features)
                        labels.append(Label(row["label"]))
                bar.update(len(batch))
        if min(map(labels.count, LABELS)) < FEWEST_PER_LABEL:
            raise CommandError(f"Calibration needs {FEWEST_PER_LABEL} claims of each label that have evidence.")
        Calibration.fit(verifier_spec().identity, credit or source.name, features, labels).save(output)
        self.stdout.write(f"Fitted on {len(labels):,} claims and saved to {output}. Restart FactDesk to use it.")
