"""What is kept of an image so that it can be known again."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import cv2
import imagehash
import numpy as np
from PIL import Image

from ml.vision.pixels import decode, encode
from ml.vision.texts import Outline

KEYPOINTS = 1000
WORDING_SIZE = 512


@dataclass(frozen=True)
class Print:
    """`preview` is a small JPEG, `vector` a visual embedding, and `lines` the text with its outlines."""

    preview: bytes
    phash: int
    vector: np.ndarray
    lines: Sequence[tuple[str, Outline]]

    @cached_property
    def grey(self) -> np.ndarray:
        return np.asarray(decode(self.preview).convert("L"))

    @cached_property
    def keypoints(self) -> tuple[np.ndarray, np.ndarray]:
        """Places, and what each looks like. They take a moment to find, and twice the preview's space to keep."""
        # A low threshold, because a foggy or dark photograph has little contrast.
        points, descriptors = cv2.SIFT.create(KEYPOINTS, contrastThreshold=0.01).detectAndCompute(self.grey, None)
        return np.array([point.pt for point in points], np.float32), descriptors

    def mirrored(self) -> "Print":
        flipped = decode(self.preview).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        return Print(encode(flipped), perceptual_hash(flipped), self.vector, ())


def perceptual_hash(image: Image.Image) -> int:
    """Signed, to fit a database's 64-bit integer."""
    return int(np.packbits(imagehash.phash(image).hash).view(">i8")[0])


def tokens(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=\d)[,.](?=\d)", "", text.lower()))


def wording_vector(lines: Sequence[tuple[str, Outline]]) -> np.ndarray:
    """Hashed words and pairs of words. To the eye, and to the embedding, one site's screenshots are all alike."""
    words = [word for text, _ in lines for word in tokens(text)]
    vector = np.zeros(WORDING_SIZE, np.float32)
    for feature in {*words, *map(" ".join, pairwise(words))}:
        code = zlib.crc32(feature.encode())
        vector[code % WORDING_SIZE] += 1 if code >> 31 else -1
    return vector / (np.linalg.norm(vector) or 1)
