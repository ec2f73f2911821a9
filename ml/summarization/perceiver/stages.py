"""The three stages: what each learns from, and which weights it may move."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from torch import nn
from torch.optim import AdamW

from ml.runtime.spec import ModelError
from ml.summarization.perceiver.examples import Example
from ml.summarization.perceiver.model import Summarizer
from ml.summarization.perceiver.recipe import END_TO_END, PERCEIVER, SUPERVISED, Recipe

# The image attention has the furthest to go: nothing pretrained relates a picture's features to words.
IMAGE_PACE = 10
WARM_UP = 0.05


@dataclass(frozen=True)
class Stage:
    name: str
    examples: Sequence[Example]
    steps: int
    batch: int
    learning_rate: float
    seed: int

    def examples_at(self, step: int) -> list[Example]:
        """Decided by the step alone, so that a run which carries on needs no record of what it has seen."""
        size = len(self.examples)
        places = range(step * self.batch, (step + 1) * self.batch)
        return [self.examples[shuffled(size, f"{self.seed} {self.name} {at // size}")[at % size]] for at in places]

    def pace_at(self, step: int) -> float:
        """Up from nothing, and then down to nothing."""
        rising = math.ceil(WARM_UP * self.steps)
        return min((step + 1) / rising, (self.steps - step) / max(1, self.steps - rising))

    def optimizer(self, model: Summarizer) -> AdamW:
        """Also freezes whatever this stage does not train."""
        text = model.text
        parts: list[nn.Module] = {SUPERVISED: [text.get_decoder()], PERCEIVER: [], END_TO_END: [text]}[self.name]
        model.requires_grad_(False)
        for part in (model.bridge, *parts):
            part.requires_grad_(True)
        # A small data set holds few of the vocabulary's words, and would shift them away from the rest.
        for table in (text.get_encoder().embed_tokens, text.get_decoder().embed_tokens, *vocabulary(model)):
            table.requires_grad_(False)
        moving = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
        seeing = [moving.pop(name) for name in list(moving) if name.startswith("bridge.images.")]
        groups = [(list(moving.values()), 1), (seeing, IMAGE_PACE if self.name == SUPERVISED else 1)]
        rates = [{"params": weights, "peak": self.learning_rate * pace} for weights, pace in groups if weights]
        return AdamW(rates, weight_decay=0, fused=True)


def vocabulary(model: Summarizer) -> tuple[nn.Module, nn.Module]:
    return model.text.get_input_embeddings(), model.text.get_output_embeddings()


@lru_cache(2)
def shuffled(size: int, seed: str) -> list[int]:
    return random.Random(seed).sample(range(size), size)


def plan(examples: Sequence[Example], recipe: Recipe) -> list[Stage]:
    written, labelled = [e for e in examples if e.summary], [e for e in examples if e.label]
    if recipe.epochs and not written:
        raise ModelError('No example has a "summary" for the supervised stage. Add some, or give --epochs 0.')
    if (recipe.perceiver_steps or recipe.end_to_end_steps) and not labelled:
        raise ModelError(
            'No example has a "label" for PPO\'s reward. Add some, or give --perceiver-steps 0 --end-to-end-steps 0.'
        )
    steps = math.ceil(recipe.epochs * len(written) / recipe.batch)
    ppo = recipe.ppo_batch, recipe.ppo_learning_rate, recipe.seed
    stages = [
        Stage(SUPERVISED, written, steps, recipe.batch, recipe.learning_rate, recipe.seed),
        Stage(PERCEIVER, labelled, recipe.perceiver_steps, *ppo),
        Stage(END_TO_END, labelled, recipe.end_to_end_steps, *ppo),
    ]
    if not any(stage.steps for stage in stages):
        raise ModelError("There is nothing to do: every stage has 0 steps.")
    return [stage for stage in stages if stage.steps]
