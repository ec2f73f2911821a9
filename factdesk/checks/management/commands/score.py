import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from factdesk.common.commands import DeskCommand
from factdesk.common.json_lines import read_objects
from ml.metrics.fever import Case, score


class Command(DeskCommand):
    help = "Print the FEVER score of predictions against gold claims, paired by position."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("gold", type=Path)
        parser.add_argument("predictions", type=Path)

    def handle(self, *args: Any, gold: Path, predictions: Path, **options: Any) -> None:
        answers, guesses = read_objects(gold), read_objects(predictions)
        if len(answers) != len(guesses):
            raise CommandError(f"{gold} has {len(answers):,} rows, and {predictions} has {len(guesses):,}.")
        cases = []
        for number, pair in enumerate(zip(answers, guesses, strict=True), 1):
            try:
                cases.append(Case.from_rows(*pair))
            except (KeyError, TypeError, ValueError, AttributeError) as error:
                raise CommandError(f"Row {number} is not in FEVER's format: {error!r}") from None
        self.stdout.write(json.dumps({name: round(value, 6) for name, value in score(cases)._asdict().items()}))
