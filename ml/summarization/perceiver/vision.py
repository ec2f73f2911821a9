"""The frozen image backbone: a picture in, a few tokens out."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from PIL import Image, ImageOps
from torch import Tensor
from torch.nn import functional
from transformers import AutoImageProcessor, AutoModel

from ml.summarization.perceiver.hardware import device, mixed_precision

# Patches are averaged to a grid of this side, so that a whole training set's features fit in memory.
GRID = 4
AT_ONCE = 8
# Larger than any backbone reads, and small enough that a panorama can be made square.
SIDE = 1024


class Vision:
    """Any vision transformer with a leading summary token: DINOv2, ViT, or the image half of CLIP."""

    def __init__(self, source: str) -> None:
        self.processor: Any = AutoImageProcessor.from_pretrained(source)
        model = AutoModel.from_pretrained(source, dtype=torch.float32)
        if hasattr(model.config, "vision_config"):
            half = AutoModel.from_config(model.config.vision_config)
            getattr(half, "vision_model", half).load_state_dict(model.vision_model.state_dict())
            model = half
        if not hasattr(model.config, "patch_size"):
            raise ValueError("it is not a vision transformer")
        self.model: Any = model.to(device()).eval()
        self.shape = (1 + GRID**2, int(model.config.hidden_size))

    @torch.no_grad()
    def __call__(self, images: Sequence[Image.Image]) -> list[Tensor]:
        features: list[Tensor] = []
        for start in range(0, len(images), AT_ONCE):
            batch = [squared(image) for image in images[start : start + AT_ONCE]]
            with mixed_precision():
                states = self.model(self.processor(batch, return_tensors="pt").pixel_values.to(device()))[0].float()
            side = math.isqrt(states.shape[1] - 1)
            patches = states[:, -(side**2) :].transpose(1, 2).unflatten(2, (side, side))
            pooled = functional.adaptive_avg_pool2d(patches, GRID).flatten(2).transpose(1, 2)
            features += torch.cat([states[:, :1], pooled], dim=1).cpu()
        return features

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.processor.save_pretrained(folder)


def squared(image: Image.Image) -> Image.Image:
    """Upright and on white. It is padded because backbones crop to a square, and would lose a wide chart's ends."""
    image = ImageOps.exif_transpose(image).convert("RGBA")
    image.thumbnail((SIDE, SIDE))
    side = max(image.size)
    square = Image.new("RGB", (side, side), "white")
    square.paste(image, ((side - image.width) // 2, (side - image.height) // 2), image)
    return square
