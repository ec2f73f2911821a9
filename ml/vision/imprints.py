"""A coloured stamp that lies steeply, or across other words, where OCR misses it. Its ink is read on its own."""

from collections.abc import Iterator

import cv2
import numpy as np
from PIL import Image

from ml.vision.ocr import read_line
from ml.vision.pixels import within
from ml.vision.stamps import Kind, as_stamp
from ml.vision.texts import Box, Text

PIXELS = 1_000_000
# The gap between a pixel's strongest and weakest channel, out of 255.
VIVID = 60
# Of the twelve parts of the colour wheel, each with its two neighbours.
HUES, MOST_INKS, MOST_BLOTS = 12, 3, 3
# As shares of the image's longer side: a stamp's least length, and the widest gap between its letters.
SHORTEST, GAP = 0.12, 0.03


def imprints(image: Image.Image) -> list[Text]:
    """Only those that give a verdict."""
    found = []
    for ink in inks(np.asarray(within(image, PIXELS).convert("RGB"))):
        for corners in blots(ink):
            outline = corners / ink.shape[::-1]
            pixels = outline * image.size
            box = Box(*pixels.min(axis=0).tolist(), *pixels.max(axis=0).tolist())
            text = Text(read_line(lettering(ink, corners)), box, np.round(outline, 4).tolist(), is_tilted=True)
            if (stamp := as_stamp(text)) and stamp.kind == Kind.VERDICT:
                found.append(text)
    return found


def inks(pixels: np.ndarray) -> Iterator[np.ndarray]:
    """A mask for each of the commonest vivid colours."""
    hues = (cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV)[..., 0].astype(int) * HUES + 90) // 180 % HUES
    left = np.ptp(pixels, axis=2) > VIVID
    for _ in range(MOST_INKS):
        if left.any():
            ink = left & ((hues - np.bincount(hues[left]).argmax() + 1) % HUES <= 2)
            left = left & ~ink
            yield ink.astype(np.uint8) * 255


def blots(ink: np.ndarray) -> Iterator[np.ndarray]:
    """The corners of each long patch, clockwise from where its word would begin."""
    size = max(ink.shape)
    joined = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((int(GAP * size) + 1,) * 2, np.uint8))
    contours, _ = cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    for contour in sorted(contours, key=cv2.contourArea, reverse=True)[:MOST_BLOTS]:
        corners = cv2.boxPoints(cv2.minAreaRect(contour))
        edges = np.roll(corners, -1, axis=0) - corners
        lengths = np.hypot(*edges.T)
        if lengths.max() > SHORTEST * size and lengths.min() > GAP * size:
            top = max(range(4), key=lambda n: (lengths[n] > lengths.mean(), edges[n, 0]))
            yield np.roll(corners, -top, axis=0)


def lettering(ink: np.ndarray, corners: np.ndarray) -> Image.Image:
    """The patch turned level, black on white."""
    width, height = (int(np.hypot(*(corners[n] - corners[0]))) for n in (1, 3))
    level = np.array([[0, 0], [width, 0], [0, height]], np.float32)
    patch = cv2.warpAffine(ink, cv2.getAffineTransform(corners[[0, 1, 3]], level), (width, height))
    return Image.fromarray(255 - patch).convert("RGB")
