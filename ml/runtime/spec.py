"""Which model, and what is known about it once it is prepared."""

import hashlib
import json
import re
from ctypes.util import find_library
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Literal, Self

Kind = Literal["classifier", "embedder", "filler", "viewer", "labeller", "clip"]
PICTURE_KINDS = ("viewer", "labeller", "clip")
Engine = Literal["onnx-int8", "onnx-fp32", "torch-fp32", "torch-cuda-fp16"]

# Raise this when prepared folders change, so that they are made again.
FORMAT = 3
# Longer inputs cost far more than they add, even where a model accepts them.
MAX_TOKENS = 512
# In tokens.
LONGEST_FILL = 10


class ModelError(Exception):
    """A model cannot be fetched or used. The message is written for the person at the terminal."""


@cache
def has_gpu() -> bool:
    # Importing torch takes seconds and the CPU path never needs it, so ask for the driver first.
    if not find_library("cuda"):
        return False
    import torch

    return torch.cuda.is_available()


@dataclass(frozen=True)
class ModelSpec:
    """`source` is a Hugging Face name or a local folder; `store` holds prepared models."""

    source: str
    kind: Kind
    store: Path

    @property
    def identity(self) -> str:
        """The name, plus a fingerprint for a folder, whose files can be replaced under one name."""
        folder = Path(self.source)
        if not folder.is_dir():
            return self.source
        files = sorted((f.name, f.stat().st_size, f.stat().st_mtime_ns) for f in folder.iterdir())
        return f"{folder.name}@{digest(files)}"

    @property
    def folder(self) -> Path:
        readable = re.sub(r"[^\w.-]+", "-", Path(self.source).name)
        return self.store / f"{readable}-{digest([FORMAT, self.identity, self.kind, has_gpu()])}"

    @property
    def is_prepared(self) -> bool:
        return self.folder.is_dir()

    def ensure_prepared(self) -> None:
        if not self.is_prepared:
            # Imported late because it brings in torch.
            from ml.runtime.prepare import prepare

            prepare(self)


@dataclass(frozen=True)
class Manifest:
    identity: str
    revision: str
    engine: Engine
    labels: list[str]
    max_tokens: int
    error: float

    def save(self, folder: Path) -> None:
        (folder / "manifest.json").write_text(json.dumps(asdict(self), indent=2))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / "manifest.json").read_text()))


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:10]
