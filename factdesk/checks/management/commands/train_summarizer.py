import math
import time
from argparse import ArgumentParser
from dataclasses import fields
from pathlib import Path
from statistics import fmean
from typing import Any

from django.core.management.base import CommandError

from factdesk.checks.training_data import for_summarizer
from factdesk.common.commands import DeskCommand, positive_number, progress, whole_number
from factdesk.common.model_specs import verifier_specs
from ml.runtime.model import load_model
from ml.runtime.runs import reserve
from ml.runtime.spec import has_gpu
from ml.summarization.perceiver.recipe import ON_A_GPU, Recipe
from ml.verification.verifier import Verifier

SETTINGS: dict[str, tuple[Any, str]] = {
    "model": (str, "a BART or T5, or a summariser to train further"),
    "image_model": (str, "the frozen image backbone: a DINOv2, ViT or CLIP"),
    "latents": (positive_number, "how many of the Perceiver's latents start from the documents"),
    "epochs": (whole_number, "of supervised training"),
    "batch": (positive_number, "examples in a supervised step"),
    "learning_rate": (float, "of supervised training"),
    "perceiver_steps": (whole_number, "of PPO on the Perceiver alone"),
    "end_to_end_steps": (whole_number, "of PPO on the encoder, the Perceiver and the decoder"),
    "ppo_batch": (positive_number, "claims in a step of PPO"),
    "samples": (positive_number, "summaries drawn for each of those claims"),
    "ppo_learning_rate": (float, "of both stages of PPO"),
    "kl_penalty": (float, "the price of straying from the supervised summariser"),
    "seed": (whole_number, "of the first weights, the order of examples and the samples"),
}
# One step's figures are too noisy to read.
AVERAGED = 20


class Command(DeskCommand):
    help = "Train MetaSumPerceiver: supervised, then by PPO. After an interruption, the same command carries on."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("sources", type=Path, nargs="+", metavar="EXAMPLES", help="JSON Lines, plain or gzip")
        parser.add_argument("--output", type=Path, required=True, metavar="FOLDER")
        parser.add_argument("--limit", type=positive_number, metavar="N", help="only each file's first N examples")
        defaults = ON_A_GPU if has_gpu() else Recipe()
        for name, (kind, meaning) in SETTINGS.items():
            option = f"--{name.replace('_', '-')}"
            parser.add_argument(
                option, type=kind, default=getattr(defaults, name), help=f"{meaning}; default: %(default)s"
            )
        parser.add_argument("--checkpoint-every", type=positive_number, default=20, metavar="STEPS")
        parser.add_argument("--minutes", type=float, default=math.inf, help="stop at a checkpoint after this long")

    def handle(self, *args: Any, sources: list[Path], output: Path, **options: Any) -> None:
        deadline = time.monotonic() + 60 * options["minutes"]
        recipe = checked_recipe(options)
        examples = [row for source in sources for row in for_summarizer(source, recipe.seed)[: options["limit"]]]
        if not examples:
            raise CommandError("There is nothing to learn from: no claim with documents, images or evidence.")
        # Imported late because they bring in torch.
        from ml.summarization.perceiver.training import Run

        has_ppo = recipe.perceiver_steps or recipe.end_to_end_steps
        verifier = Verifier(load_model(verifier_specs()[0])) if has_ppo else None
        run = Run(examples, recipe, output, verifier)
        reserve(output, run.record)
        self.stdout.write(f"Training on {len(examples):,} examples, on the {'GPU' if has_gpu() else 'CPU'}.")
        self.bars: dict[str, Any] = {}
        try:
            done = run.train(options["checkpoint_every"], deadline, self.show)
        finally:
            for bar in self.bars.values():
                bar.close()
        if done:
            self.stdout.write(f"Done. To use it, set FACTDESK_SUMMARIZER={output.resolve()}")
        else:
            self.stdout.write("Stopped at a checkpoint, as the time is up. The same command carries on.")

    def show(self, stage: str, done: int, total: int, history: list[dict[str, float]]) -> None:
        if stage not in self.bars:
            self.bars[stage] = progress(stage, total)
            # Steps from an earlier sitting must not count towards the speed.
            self.bars[stage].initial = self.bars[stage].n = self.bars[stage].last_print_n = done
        bar, recent = self.bars[stage], history[-AVERAGED:]
        figures = (
            ", ".join(f"{name} {fmean(step[name] for step in recent):.2f}" for name in recent[0]) if recent else ""
        )
        bar.set_postfix_str(figures, refresh=False)
        bar.update(done - bar.n)
        if done == total:
            bar.close()
            if figures:
                self.stdout.write(f"{stage}: {total:,} steps, ending at {figures}.")


def checked_recipe(options: dict[str, Any]) -> Recipe:
    recipe = Recipe(**{field.name: options[field.name] for field in fields(Recipe)})
    if not (0 < recipe.learning_rate < 1 and 0 < recipe.ppo_learning_rate < 1):
        raise CommandError("A learning rate must lie between 0 and 1.")
    if not 0 <= recipe.kl_penalty < math.inf:
        raise CommandError("The KL penalty must be 0 or more.")
    if recipe.samples < 2:
        raise CommandError("PPO compares a claim's summaries with one another, so it needs at least 2 samples.")
    if not options["minutes"] >= 0:
        raise CommandError("The minutes must be 0 or more.")
    return recipe
