"""The settings of a training run. Nothing here brings in torch."""

from dataclasses import dataclass

SUPERVISED, PERCEIVER, END_TO_END = "supervised", "ppo-perceiver", "ppo-end-to-end"
# The text and image backbones, by whether there is a GPU.
TEXT_MODELS = {True: "facebook/bart-large-cnn", False: "google/flan-t5-small"}
IMAGE_MODEL = "facebook/dinov2-small"


@dataclass(frozen=True)
class Recipe:
    """`model` is a pretrained encoder and decoder, or the folder of a summariser to train further."""

    model: str
    image_model: str = IMAGE_MODEL
    latents: int = 128
    epochs: int = 1
    batch: int = 16
    learning_rate: float = 2e-4
    perceiver_steps: int = 50
    end_to_end_steps: int = 50
    ppo_batch: int = 8
    samples: int = 4
    ppo_learning_rate: float = 3e-5
    kl_penalty: float = 0.2
    seed: int = 0
