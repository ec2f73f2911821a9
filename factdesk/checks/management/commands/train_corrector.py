from argparse import ArgumentParser
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from factdesk.checks.training_data import from_desk, from_file
from factdesk.common.commands import DeskCommand, positive_number, whole_number


class Command(DeskCommand):
    help = "Fine-tune a T5 to fill in corrections. After an interruption, the same command carries on."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", type=Path, nargs="?", metavar="CLAIMS", help="JSON Lines, plain or gzip")
        parser.add_argument("--accepted", action="store_true", help="learn from the desk's own corrections")
        parser.add_argument("--output", type=Path, required=True, metavar="FOLDER")
        parser.add_argument("--model", default=settings.FILLER, help="the T5 to start from; default: the filler")
        parser.add_argument("--limit", type=positive_number, metavar="N", help="only the file's first N examples")
        parser.add_argument("--epochs", type=positive_number, default=1)
        parser.add_argument("--batch", type=positive_number, default=16)
        parser.add_argument("--learning-rate", type=float, default=3e-4)
        parser.add_argument("--seed", type=whole_number, default=0)
        parser.add_argument("--checkpoint-every", type=positive_number, default=100, metavar="STEPS")

    def handle(self, *args: Any, source: Path | None, accepted: bool, output: Path, **options: Any) -> None:
        if not (source or accepted):
            raise CommandError("Give a file of claims, or --accepted, or both.")
        if not 0 < options["learning_rate"] < 1:
            raise CommandError("The learning rate must lie between 0 and 1.")
        examples = [*islice(from_file(source, options["seed"]), options["limit"])] if source else []
        examples += from_desk() if accepted else []
        if not examples:
            raise CommandError("There is nothing to learn from: no supported claim with evidence, and no correction.")
        # Imported late because it brings in torch.
        from ml.correction.training import Recipe, train

        self.stdout.write(f"Training on {len(examples):,} examples.")
        recipe = Recipe(*(options[name] for name in ("model", "epochs", "batch", "learning_rate", "seed")))
        loss = train(examples, recipe, output, options["checkpoint_every"])
        self.stdout.write(f"Done, at a loss of {loss:.2f}. To use it, set FACTDESK_FILLER={output.resolve()}")
