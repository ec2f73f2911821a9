"""A training run: supervised, then PPO on the Perceiver alone, then PPO end to end."""

import json
import math
import random
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor

from ml.runtime.spec import ModelError, digest
from ml.summarization.perceiver import pictures, storage
from ml.summarization.perceiver.checkpoints import History, keep, restore, written_whole
from ml.summarization.perceiver.examples import Example
from ml.summarization.perceiver.model import Shape, Summarizer
from ml.summarization.perceiver.recipe import SUPERVISED, Recipe
from ml.summarization.perceiver.stages import Stage, plan
from ml.summarization.perceiver.steps import Batch, Ppo, supervised_step
from ml.summarization.perceiver.vision import Vision
from ml.verification.verifier import Verifier

# Enough to measure the size of their features.
MEASURED_CLAIMS, MEASURED_PICTURES = 32, 256

# Told what is under way, how much of how much is done, and each step's figures so far.
Report = Callable[[str, int, int, History], None]


class Run:
    """Making one checks the data and loads the models, and writes nothing. Only PPO needs the verifier."""

    def __init__(
        self, examples: Sequence[Example], recipe: Recipe, folder: Path, verifier: Verifier | None = None
    ) -> None:
        self.examples, self.recipe, self.folder, self.verifier = examples, recipe, folder, verifier
        self.checkpoints = folder / storage.CHECKPOINTS
        self.stages = plan(examples, recipe)
        self.contents = pictures.fingerprints(path for example in examples for path in example.images)
        self.is_new = not (Path(recipe.model) / storage.MANIFEST).exists()
        self.model, self.vision = self.from_backbones() if self.is_new else self.from_summarizer(Path(recipe.model))
        self.features: dict[Path, Tensor] = {}

    def from_backbones(self) -> tuple[Summarizer, Vision | None]:
        text = storage.open_text(self.recipe.model)
        vision = storage.open_vision(self.recipe.image_model) if self.contents else None
        torch.manual_seed(self.recipe.seed)
        return Summarizer(*text, Shape(self.recipe.latents), vision.shape if vision else None), vision

    def from_summarizer(self, source: Path) -> tuple[Summarizer, Vision | None]:
        model, vision = storage.load(source), storage.load_vision(source)
        if self.contents and not vision:
            raise ModelError(f"{source} was trained on no images. Leave them out, or start from a backbone.")
        return model, vision

    @property
    def record(self) -> dict[str, object]:
        """All that must be the same for a run to carry on."""
        rows = [(*row._replace(images=()), *map(self.contents.get, row.images)) for row in self.examples]
        reward = self.verifier.model.manifest.identity if self.verifier else None
        return asdict(self.recipe) | {"examples": len(rows), "digest": digest(rows), "verifier": reward}

    def train(self, checkpoint_every: int, deadline: float = math.inf, report: Report = lambda *_: None) -> bool:
        """Carries on from the last checkpoint, if any. False if it stopped at the deadline, by `time.monotonic`."""
        self.checkpoints.mkdir(parents=True, exist_ok=True)
        for shard in pictures.features(self.vision, list(self.contents), self.checkpoints) if self.vision else ():
            self.features |= shard
            report("images", len(self.features), len(self.contents), [])
        if self.is_new:
            self.measure()
        # PPO is held near the supervised summariser, or near whatever it was given in place of one.
        reference = self.result(self.stages[0]) if self.stages[0].name == SUPERVISED else self.checkpoints / "start"
        if self.stages[0].name != SUPERVISED and not reference.exists():
            self.save(reference, [])
        for before, stage in zip([None, *self.stages], self.stages, strict=False):
            if self.result(stage).exists():
                continue
            if before:
                self.model = storage.load(self.result(before))
            for history, checkpoint in self.work_through(stage, reference):
                report(stage.name, len(history), stage.steps, history)
                is_late = time.monotonic() > deadline
                if len(history) == stage.steps:
                    self.save(self.result(stage), history)
                elif is_late or len(history) % checkpoint_every == 0:
                    checkpoint()
                if is_late and not self.result(self.stages[-1]).exists():
                    return False
        self.publish(self.result(self.stages[-1]))
        return True

    def result(self, stage: Stage) -> Path:
        return self.folder / "stages" / stage.name

    def measure(self) -> None:
        chance, features = random.Random(self.recipe.seed), list(self.features.values())
        self.model.measure_scale([example.claim for example in chance.choices(self.examples, k=MEASURED_CLAIMS)])
        if images := self.model.bridge.images:
            images.standardise(torch.stack(chance.sample(features, min(len(features), MEASURED_PICTURES))))

    def work_through(self, stage: Stage, reference: Path) -> Iterator[tuple[History, Callable[[], None]]]:
        """After each step, the figures so far and a way to keep a checkpoint."""
        learn = supervised_step if stage.name == SUPERVISED else self.ppo(reference)
        optimizer, file = stage.optimizer(self.model), self.checkpoints / f"{stage.name}.pt"
        history = restore(file, self.model, optimizer)
        for step in range(len(history), stage.steps):
            # So that a run which carries on draws the samples that it would have drawn.
            torch.manual_seed(int(digest([stage.seed, stage.name, step]), 16))
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * stage.pace_at(step)
            try:
                history.append(learn(self.model, optimizer, self.batch(stage.examples_at(step))))
            except FloatingPointError:
                raise ModelError(f"Training diverged at step {step + 1}. Try a lower learning rate.") from None
            except torch.OutOfMemoryError:
                raise ModelError("The GPU ran out of memory. Try a smaller batch, or a smaller model.") from None
            yield history, lambda: keep(file, self.model, optimizer, history)

    def batch(self, examples: Sequence[Example]) -> Batch:
        prepare = self.model.prepare
        return [(row, prepare(row.claim, row.documents, [self.features[p] for p in row.images])) for row in examples]

    def ppo(self, reference: Path) -> Ppo:
        if not self.verifier:
            raise ModelError("PPO needs a verifier for its reward.")
        return Ppo(storage.load(reference), self.verifier, self.recipe.samples, self.recipe.kl_penalty)

    def save(self, folder: Path, history: History) -> None:
        with written_whole(folder) as partial:
            storage.save(self.model, self.vision, partial)
            (partial / "history.json").write_text(json.dumps(history))

    def publish(self, last: Path) -> None:
        """The manifest goes last, since it is what makes the folder a summariser."""
        skipped = shutil.ignore_patterns(storage.MANIFEST, "history.json")
        shutil.copytree(last, self.folder, dirs_exist_ok=True, ignore=skipped)
        shutil.copy(last / storage.MANIFEST, self.folder)
        shutil.rmtree(self.checkpoints)
