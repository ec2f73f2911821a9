"""Whether two overlaid images say the same. Two posts, or two charts, can share nearly every pixel."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import cv2
import numpy as np

from ml.vision.prints import Print, tokens
from ml.vision.texts import Box

# Words this alike are one word, misread.
MISREAD = 0.7
SAME_SIZE = 1.35
# More than any preview.
WIDE = 10_000


class Line(NamedTuple):
    words: list[str]
    box: Box


class Difference(NamedTuple):
    """`replaced` counts words and figures that have others in their place. `added` are the bands across the image
    where only one has a caption.
    """

    kept: int
    replaced: int
    added: list[np.ndarray]


def compare_wording(a: Print, b: Print, matrix: np.ndarray) -> Difference:
    """`matrix` maps the pixels of one preview to the other's, in which `added` is given."""
    ours, theirs = lines_on(a, matrix), lines_on(b, np.eye(2, 3))
    ours, theirs = inside(ours, frame(b, np.eye(2, 3))), inside(theirs, frame(a, matrix))
    (kept, swapped, figures, alone), (_, other_swapped, other_figures, other_alone) = (
        differences(*pair) for pair in [(ours, theirs), (theirs, ours)]
    )
    # A chart's figures move with its bars, so these have no one place.
    replaced = min(swapped, other_swapped) + min(figures, other_figures)
    return Difference(kept, replaced, [band(line.box) for line in alone + other_alone if is_caption(line)])


def differences(lines: Sequence[Line], others: Sequence[Line]) -> tuple[int, int, int, list[Line]]:
    """Words kept, words with others in their place, figures with nothing in theirs, and lines with nothing."""
    kept = swapped = figures = 0
    alone = []
    for line in lines:
        level = [other for other in others if is_level(line.box, other.box)]
        words = [word for other in level for word in other.words]
        lost = [word for word in line.words if not is_among(word, words)]
        kept += len(line.words) - len(lost)
        if any(max(line.box.height, o.box.height) < SAME_SIZE * min(line.box.height, o.box.height) for o in level):
            swapped += sum(len(word) > 2 or word.isdigit() for word in lost)
        elif lost:
            figures += len(line.words) == 1 and lost[0].isdigit()
            alone.append(line)
    return kept, swapped, figures, alone


def is_among(word: str, words: Sequence[str]) -> bool:
    """A crop cuts words short, and OCR runs them together."""
    if word in "".join(words):
        return True
    return any(SequenceMatcher(None, word, other).ratio() >= MISREAD for other in words)


def is_level(a: Box, b: Box) -> bool:
    return a.across(b) > 0 and abs(a.y - b.y) < 0.35 * max(a.height, b.height)


def lines_on(image: Print, matrix: np.ndarray) -> list[Line]:
    size = image.grey.shape[::-1]
    return [Line(tokens(text), bounds(np.multiply(outline, size), matrix)) for text, outline in image.lines]


def frame(image: Print, matrix: np.ndarray) -> Box:
    return bounds(np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * image.grey.shape[::-1], matrix)


def bounds(corners: np.ndarray, matrix: np.ndarray) -> Box:
    moved = cv2.transform(corners[None].astype(np.float32), matrix)[0]
    return Box(*moved.min(axis=0).tolist(), *moved.max(axis=0).tolist())


def inside(lines: Sequence[Line], edges: Box) -> list[Line]:
    """A line that the crop runs along is misread."""

    def is_whole(box: Box) -> bool:
        return edges.across(box) > 0 and edges.top < box.y - 0.3 * box.height < box.y + 0.3 * box.height < edges.bottom

    return [line for line in lines if line.words and is_whole(line.box)]


def is_caption(line: Line) -> bool:
    """Not a lone figure, nor a letter that OCR imagined."""
    return sum(word.isalpha() and len(word) > 1 for word in line.words) > 1


def band(box: Box) -> np.ndarray:
    top, bottom = box.top - 0.6 * box.height, box.bottom + 0.6 * box.height
    return np.array([[0, top], [WIDE, top], [WIDE, bottom], [0, bottom]])
