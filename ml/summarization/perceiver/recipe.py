"""The settings of a training run. Nothing here brings in torch."""

from dataclasses import dataclass

SUPERVISED, PERCEIVER, END_TO_END = "supervised", "ppo-perceiver", "ppo-end-to-end"


@dataclass(frozen=True)
class Recipe:
    """`model` is a pretrained encoder and decoder, or the folder of a summariser to train further."""

    model: str = "google/flan-t5-small"
    image_model: str = "facebook/dinov2-small"
    latents: int = 128
    epochs: int = 1
    batch: int = 16
    learning_rate: float = 2e-4
    perceiver_steps: int = 50
    end_to_end_steps: int = 50
    ppo_batch: int = 8
    samples: int = 4
    ppo_learning_rate: float = 1e-4
    kl_penalty: float = 0.2
    seed: int = 0


# Chen's backbone. Its weights are far smaller than a T5's, so it is moved by smaller steps.
ON_A_GPU = Recipe("facebook/bart-large-cnn", learning_rate=3e-5, ppo_learning_rate=1e-5)
