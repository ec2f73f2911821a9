"""The training set's pictures. The image backbone is frozen, so each is read once and its features are kept."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import torch
from PIL import Image
from torch import Tensor

from ml.runtime.spec import ModelError
from ml.summarization.perceiver.checkpoints import written_whole
from ml.summarization.perceiver.vision import Vision, squared

# Pictures to a file of features: the most that an interruption costs.
SHARD = 64


def open_picture(path: Path) -> Image.Image:
    try:
        with Image.open(path) as image:
            return squared(image)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise ModelError(f"Could not read the image {path}: {getattr(error, 'strerror', None) or error}") from error


def fingerprints(paths: Iterable[Path]) -> dict[Path, str]:
    """By content, so that the data can be moved between sittings. A bad picture is found before any work is done."""
    return {path: hashlib.sha256(open_picture(path).tobytes()).hexdigest() for path in dict.fromkeys(paths)}


def features(vision: Vision, paths: Sequence[Path], folder: Path) -> Iterator[dict[Path, Tensor]]:
    for start in range(0, len(paths), SHARD):
        shard, file = paths[start : start + SHARD], folder / f"pictures-{start}.pt"
        if not file.exists():
            with written_whole(file) as partial:
                torch.save(torch.stack(vision([open_picture(path) for path in shard])), partial)
        yield dict(zip(shard, torch.load(file, mmap=True), strict=True))
