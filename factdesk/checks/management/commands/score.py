import json
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from django.core.management.base import CommandError

from factdesk.common.commands import DeskCommand
from factdesk.common.json_lines import read_objects
from ml.metrics import corrections, fever

Case = TypeVar("Case")
Row = dict[str, Any]


class Command(DeskCommand):
    help = "Score predictions against gold claims, paired by position: by FEVER's measures, and SARI and ROUGE."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("gold", type=Path)
        parser.add_argument("predictions", type=Path)

    def handle(self, *args: Any, gold: Path, predictions: Path, **options: Any) -> None:
        answers, guesses = read_objects(gold), read_objects(predictions)
        if len(answers) != len(guesses):
            raise CommandError(f"{gold} has {len(answers):,} rows, and {predictions} has {len(guesses):,}.")
        pairs, figures = list(zip(answers, guesses, strict=True)), dict[str, float]()
        if any("reference" in answer and "correction" in guess for answer, guess in pairs):
            figures |= corrections.score(cases(pairs, corrections.Case.from_rows, "a correction with its reference"))
        if not figures or "evidence" in answers[0]:
            figures |= fever.score(cases(pairs, fever.Case.from_rows, "in FEVER's format"))._asdict()
        self.stdout.write(json.dumps({name: round(value, 6) for name, value in figures.items()}))


def cases(pairs: Sequence[tuple[Row, Row]], read: Callable[[Row, Row], Case], expected: str) -> list[Case]:
    found = []
    for number, pair in enumerate(pairs, 1):
        try:
            found.append(read(*pair))
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise CommandError(f"Row {number} is not {expected}: {error!r}") from None
    return found
