"""Everything that the models make of one image."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PIL import Image

from ml.runtime.picture_model import PictureModel
from ml.vision.labels import Label, likely_labels
from ml.vision.layout import Layout, lay_out
from ml.vision.ocr import read_texts
from ml.vision.pixels import preview_of, within
from ml.vision.prints import Print, perceptual_hash

# Text on a background that is mostly one colour is a screenshot or a chart, in which the labeller imagines things.
FEW_LINES, PLAIN, NOISE = 3, 0.5, 12


class Sight(NamedTuple):
    size: tuple[int, int]
    print: Print
    layout: Layout
    labels: list[Label]
    clip: np.ndarray | None


@dataclass(frozen=True)
class Eyes:
    viewer: PictureModel
    labeller: PictureModel | None = None
    clip: PictureModel | None = None

    def look_at(self, image: Image.Image) -> Sight:
        texts = read_texts(image)
        lines = [(text.text, text.outline) for text in texts]
        labeller = None if len(texts) >= FEW_LINES and is_plain(image) else self.labeller
        return Sight(
            image.size,
            Print(preview_of(image), perceptual_hash(image), self.viewer(image), lines),
            lay_out(texts, image),
            likely_labels(labeller(image), labeller.manifest.labels) if labeller else [],
            self.clip(image) if self.clip else None,
        )


def is_plain(image: Image.Image) -> bool:
    greys = np.asarray(within(image, 40_000).convert("L"), int)
    return bool(np.mean(abs(greys - np.bincount(greys.ravel()).argmax()) < NOISE) > PLAIN)
