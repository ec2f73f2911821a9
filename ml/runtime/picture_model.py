"""A prepared model, ready to run on pictures."""

import json
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from tokenizers import Tokenizer

from ml.runtime.model import TOKENIZER
from ml.runtime.onnx_engine import open_session
from ml.runtime.spec import Manifest, ModelSpec

PICTURE_GRAPH, TEXT_GRAPH, FRAMING = "picture.onnx", "text.onnx", "framing.json"

Graph = Callable[[np.ndarray], np.ndarray]


class Framing(NamedTuple):
    side: int
    mean: Sequence[float]
    std: Sequence[float]

    def pixels(self, picture: Image.Image) -> np.ndarray:
        """Squeezed into a square, not cropped to one: what matters may be at the edge."""
        square = np.asarray(picture.resize((self.side, self.side), Image.Resampling.BICUBIC)) / 255
        return ((square - self.mean) / self.std).transpose(2, 0, 1)[None].astype(np.float32)


class PictureModel:
    """Each half of a CLIP-style model is loaded when it is first used."""

    def __init__(self, spec: ModelSpec) -> None:
        spec.ensure_prepared()
        self.folder = spec.folder
        self.manifest = Manifest.load(spec.folder)
        self.framing = Framing(**json.loads((spec.folder / FRAMING).read_text()))

    def __call__(self, picture: Image.Image) -> np.ndarray:
        """Logits, or a vector of unit length."""
        return self.picture_graph(self.framing.pixels(picture))

    def embed_text(self, text: str) -> np.ndarray:
        return self.text_graph(np.array([self.tokenizer.encode(text).ids]))

    @cached_property
    def picture_graph(self) -> Graph:
        return open_graph(self.folder / PICTURE_GRAPH)

    @cached_property
    def text_graph(self) -> Graph:
        return open_graph(self.folder / TEXT_GRAPH)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer.from_file(str(self.folder / TOKENIZER))


load_picture_model = cache(PictureModel)


def open_graph(path: Path) -> Graph:
    session = open_session(path)
    name = session.get_inputs()[0].name
    return lambda given: session.run(None, {name: given})[0][0]
