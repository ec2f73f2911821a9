"""Text and where it stands, with RapidOCR, whose models come inside its package."""

import re
import statistics
import threading
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from ml.vision.texts import Box, Text, letters

# One page already uses every core.
ONE_AT_A_TIME = threading.Lock()
# The engine shrinks an image to this, which would make a long screenshot illegible. So that is read in strips.
LONGEST = 2000
LONG, OVERLAP = 2.5, 150
# Text down the side of a chart, which comes out garbled.
SIDEWAYS = 1.5
# In radians, from the slant of the rest.
TILTED = 0.09
# The mark beside a label on an axis.
TICK = re.compile(r"(?<=\w) [-–—]$")


class Found(NamedTuple):
    text: str
    corners: np.ndarray
    stops: Sequence[tuple[float, float]]


@cache
def engine() -> Any:
    # Imported late, so that a page can use this package's plain values without it.
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "error"})


def read_texts(image: Image.Image) -> list[Text]:
    """In the engine's reading order."""
    found = [line for top, bottom in strips(image) for line in read_strip(image, top, bottom)]
    level = [line for line in found if not is_sideways(line)]
    # Unless it is the whole page that lies on its side.
    found = level if 2 * len(level) >= len(found) else found
    if not found:
        return []
    # A sign is seldom photographed level. Long lines show the slant best.
    edges = np.array([line.corners[1] - line.corners[0] for line in found])
    slants = np.arctan2(edges[:, 1], edges[:, 0])
    tilted = abs(slants - statistics.median_low(np.repeat(slants, [len(line.text) or 1 for line in found]))) > TILTED
    run, rise = edges[~tilted].sum(axis=0)
    turn = np.array([[run, -rise], [rise, run]]) / np.hypot(run, rise)
    texts = []
    for (text, corners, stops), is_tilted in zip(found, tilted.tolist(), strict=True):
        turned = corners @ turn
        box = Box(*turned.min(axis=0).tolist(), *turned.max(axis=0).tolist())
        texts.append(Text(text, box, np.round(corners / image.size, 4).tolist(), stops, is_tilted))
    return texts


def read_line(image: Image.Image) -> str:
    """Of an image that is one level line and nothing else."""
    with ONE_AT_A_TIME:
        result = engine()(image, use_det=False, use_cls=False, return_word_box=False)
    return "".join(getattr(result, "txts", None) or ())


def strips(image: Image.Image) -> list[tuple[int, int]]:
    step = max(2 * image.width, LONGEST - 2 * OVERLAP) if image.height > LONG * image.width else image.height
    return list(pairwise([*range(0, image.height, step), image.height]))


def read_strip(image: Image.Image, top: int, bottom: int) -> Iterator[Found]:
    """The lines whose middles lie between those heights."""
    start, end = max(top - OVERLAP, 0), min(bottom + OVERLAP, image.height)
    # The engine enlarges the shorter side to a fixed size, so a sliver would take gigabytes. This pads it.
    width, height = max(image.width, (end - start) // 4), max(end - start, image.width // 4)
    strip = Image.new("RGB", (width, height), image.crop((0, start, 1, start + 1)).convert("RGB").getpixel((0, 0)))
    strip.paste(image.crop((0, start, image.width, end)))
    # The step that turns lines the right way up also turns some upright ones over.
    with ONE_AT_A_TIME:
        result = engine()(strip, use_det=True, use_cls=False, return_word_box=True)
    if not getattr(result, "txts", None):
        return
    by_word = result.word_results if len(result.word_results) == len(result.txts) else [()] * len(result.txts)
    for text, corners, words in zip(result.txts, result.boxes, by_word, strict=True):
        if text.strip() and top <= corners[:, 1].mean() + start < bottom:
            yield Found(
                TICK.sub("", text.strip()), corners.astype(float) + np.array([0, start]), stops_of(text, corners, words)
            )


def stops_of(text: str, corners: np.ndarray, words: Sequence[Any]) -> list[tuple[float, float]]:
    """Halfway across the space after each word but the last."""
    if not all(isinstance(word, tuple) and word[2] for word in words):
        return []
    counts = list(accumulate(letters(word) for word, _, _ in words))
    if counts[-1:] != [letters(text)]:
        return []
    left, width = corners[0, 0], max(corners[1, 0] - corners[0, 0], 1)
    spaces = [(before[2][1][0] + after[2][0][0]) / 2 for before, after in pairwise(words)]
    return [(count, float((x - left) / width)) for count, x in zip(counts, spaces, strict=False)]


def is_sideways(line: Found) -> bool:
    width, height = np.ptp(line.corners, axis=0)
    return len(line.text) > 2 and height > SIDEWAYS * width
