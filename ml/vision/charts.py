"""Pairing a chart's printed figures with their labels. A bar's length is never measured."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from PIL import Image

from ml.vision.texts import FIGURE, Row, Text, in_rows, without

LONGEST_LABEL = 4
# Distances between RGB colours.
SAME_COLOUR, OTHER_COLOUR = 45, 60
LABEL_AND_FIGURE = re.compile(rf"([^\W\d][^:]{{0,40}}?)[:,]? \(?((?:{FIGURE.pattern})(?<=%))\)?")


def scales(texts: Sequence[Text]) -> list[Text]:
    """The numbers along an axis, which are not data: in line, at one edge, and evenly rising."""
    figures = [text for text in texts if text.is_figure]
    if not figures:
        return []
    left, right = min(figures, key=lambda t: t.box.right), max(figures, key=lambda t: t.box.left)
    sides = [([t for t in figures if t.box.across(edge.box) > 0], least) for edge, least in [(left, 3), (right, 5)]]
    found = [text for side, least in sides if len(side) >= least and is_scale(side, up=True) for text in side]
    bottom = in_rows(figures)[-1]
    is_axis = len(bottom) >= 3 and amount(bottom[0]) == 0 and is_scale(bottom, up=False)
    return found + bottom * is_axis


def amount(text: Text) -> float:
    digits = re.sub(r"[^\d.]", "", text.text)
    return (-1 if text.text[0] in "-−" else 1) * float(digits) if digits.count(".") < 2 else np.nan


def is_scale(ticks: Sequence[Text], *, up: bool) -> bool:
    """One tick in five may be misread."""
    ordered = sorted((-tick.box.y if up else tick.box.x, amount(tick)) for tick in ticks)
    distances, rises = np.diff(ordered, axis=0).T
    slopes = rises / np.maximum(distances, 1)
    usual = np.nanmedian([*slopes, 0]) if np.isnan(slopes).all() else np.nanmedian(slopes)
    return bool(usual > 0 and np.mean(abs(slopes - usual) < 0.08 * usual) >= (0.6 if len(ticks) > 5 else 1))


def columns(texts: Sequence[Text], image: Image.Image) -> tuple[list[Row], list[Text]]:
    """Figures above the labels along the bottom of a column or line chart, and all the text that they account for."""
    for base in sorted(in_rows(texts), key=len, reverse=True):
        if len(base) < 2 or any(label.is_figure or label.words > LONGEST_LABEL for label in base):
            continue
        pitch = np.diff([label.box.x for label in base])
        if pitch.max() > 1.3 * pitch.min():
            continue
        stacks = defaultdict(list)
        for text in texts:
            label = min(base, key=lambda label: abs(label.box.x - text.box.x))
            if text.is_figure and text.box.y < label.box.top and abs(label.box.x - text.box.x) < pitch.min() / 2:
                stacks[label].append(text)
        if len(stacks) < max(2, 0.7 * len(base)):
            continue
        figures = [figure for stack in stacks.values() for figure in stack]
        if len(figures) == len(stacks):
            return [point([label], stacks[label][0]) for label in base if label in stacks], [*base, *figures]
        if rows := by_series(base, stacks, without(texts, base), image):
            return rows, [*base, *figures, *(text for row in rows for text in row.shown)]
    return [], []


def by_series(
    base: Sequence[Text], stacks: dict[Text, list[Text]], texts: Sequence[Text], image: Image.Image
) -> list[Row]:
    """Each figure takes its name from the legend's entry in the colour of the bar below it, or is left out."""
    pixels = np.asarray(image)
    paper = np.median(pixels[::8, ::8].reshape(-1, 3), axis=0)
    entries = {
        text: colour(pixels, text, -0.9, 0) for text in texts if not text.is_figure and text.words <= LONGEST_LABEL
    }
    legend = {text: swatch for text, swatch in entries.items() if np.linalg.norm(swatch - paper) > OTHER_COLOUR}
    rows = []
    for label in base:
        named = defaultdict(list)
        for figure in stacks.get(label, []):
            bar = colour(pixels, figure, 0, 0.45)
            alike = [text for text, swatch in legend.items() if np.linalg.norm(swatch - bar) < SAME_COLOUR]
            if len(alike) == 1:
                named[alike[0]].append(figure)
        rows += [point([label, series], figures[0]) for series, figures in named.items() if len(figures) == 1]
    return rows if len({row.shown[1] for row in rows}) > 1 else []


def colour(pixels: np.ndarray, text: Text, left: float, down: float) -> np.ndarray:
    """A small patch that many lines' height before the text's start, or below its middle."""
    a, _, c, d = np.array(text.outline) * pixels.shape[1::-1]
    x, y = ((a + d) / 2 if left else (c + d) / 2) + np.array([left, down]) * text.box.height
    x, y = int(np.clip(x, 2, pixels.shape[1] - 1)), int(np.clip(y, 2, pixels.shape[0] - 1))
    return np.median(pixels[y - 2 : y + 3, x - 2 : x + 3].reshape(-1, 3), axis=0)


def point(labels: Sequence[Text], figure: Text) -> Row:
    return Row((), [", ".join(label.text for label in labels), figure.text], [*labels, figure])


def slices(texts: Sequence[Text]) -> list[Row]:
    """A label with its figure under it or after it, and nothing else close by, as around a pie."""
    touching = [(a, b) for a in texts for b in texts if a.box.rests_on(b.box, 0.35)]
    touches = [text for pair in touching for text in pair]
    rows = [
        point([a], b)
        for a, b in touching
        if b.is_figure and not a.is_figure and a.words <= LONGEST_LABEL and touches.count(a) == touches.count(b) == 1
    ]
    inline = [
        (text, found)
        for text in texts
        if text.words <= LONGEST_LABEL and (found := LABEL_AND_FIGURE.fullmatch(text.text))
    ]
    rows += [Row((), [found[1], found[2]], [text]) for text, found in inline]
    # Side by side and level, they are a table's header and its only row.
    return rows if len(in_rows(row.shown[0] for row in rows)) > 1 else []
