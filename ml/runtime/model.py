"""A prepared model, ready to run on text."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from tokenizers import Encoding, Tokenizer

from ml.runtime.spec import Engine, Kind, Manifest, ModelSpec

TOKENIZER = "tokenizer.json"


class Model:
    """Loads with no network, and without torch unless its engine is torch."""

    def __init__(self, spec: ModelSpec) -> None:
        spec.ensure_prepared()
        self.manifest = Manifest.load(spec.folder)
        self.tokenizer = Tokenizer.from_file(str(spec.folder / TOKENIZER))
        self.engine = open_engine(spec.folder, spec.kind, self.manifest.engine)

    def __call__(self, inputs: Sequence[str] | Sequence[tuple[str, str]]) -> np.ndarray:
        """One row for each text or pair of texts: logits, or a vector of unit length."""
        if not inputs:
            return np.empty((0, len(self.manifest.labels)), np.float32)
        return self.engine([self.encode(item) for item in inputs])

    def encode(self, item: str | tuple[str, str]) -> Encoding:
        return self.tokenizer.encode(item) if isinstance(item, str) else self.tokenizer.encode(*item)

    @property
    def version(self) -> str:
        manifest = self.manifest
        return " ".join(filter(None, [manifest.identity, manifest.revision[:8], manifest.engine]))


# One copy of each model to a process.
load_model = cache(Model)


def open_engine(folder: Path, kind: Kind, engine: Engine) -> Callable[[Sequence[Encoding]], np.ndarray]:
    # Each runtime is slow to import, and a process needs one at most.
    if engine.startswith("onnx"):
        from ml.runtime.onnx_engine import OnnxEngine

        return OnnxEngine(folder)
    from ml.runtime.networks import load_network
    from ml.runtime.torch_engine import TorchEngine

    return TorchEngine(load_network(str(folder), kind), "cuda" if "cuda" in engine else "cpu")
