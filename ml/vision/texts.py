"""A line of text in an image, and how lines stand to one another."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

# Four corners, clockwise from the top left, each as shares of the image's width and height.
Outline = Sequence[Sequence[float]]

FIGURE = re.compile(r"[-−+(]?[$£€]? ?(\d[\d,. ]*)(?:%|[kKmM]|bn)?\)?")
YEAR = re.compile(r"(?:19|20)\d\d")


class Box(NamedTuple):
    """In pixels, once the image is turned so that its text is level."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def across(self, other: "Box") -> float:
        """How much width the two share. Negative for the gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)

    def rests_on(self, other: "Box", gap: float) -> bool:
        """Directly above it, with at most that many lines' height between."""
        height = min(self.height, other.height)
        return self.across(other) > 0 and self.y + height / 2 < other.y and other.top - self.bottom < gap * height


@dataclass(frozen=True, eq=False)
class Text:
    """`stops` pair a count of letters, spaces aside, with how far along the line it ends, from 0 to 1."""

    text: str
    box: Box
    outline: Outline
    stops: Sequence[tuple[float, float]] = ()
    # Against the rest of the page, as a rubber stamp is.
    is_tilted: bool = False

    @property
    def is_figure(self) -> bool:
        """A bare year is more likely a label."""
        return bool(FIGURE.fullmatch(self.text)) and not YEAR.fullmatch(self.text)

    @property
    def words(self) -> int:
        return len(self.text.split())

    def along(self, count: int) -> float:
        counts, shares = zip((0, 0), *self.stops, (letters(self.text), 1), strict=True)
        return float(np.interp(count, counts, shares))

    def split(self, at: int) -> tuple["Text", "Text"]:
        count = letters(self.text[:at])
        share = self.along(count)
        x = self.box.left + share * self.box.width
        stops = [(n - count, (stop - share) / (1 - share)) for n, stop in self.stops if n > count and share < 1]
        head = Text(self.text[:at].strip(), self.box._replace(right=x), self.part(0, count), (), self.is_tilted)
        # It keeps the line's box, so that the next line still runs on from it.
        return head, Text(self.text[at:], self.box, self.part(count, letters(self.text)), stops, self.is_tilted)

    def part(self, start: int, end: int) -> Outline:
        """The outline of those letters, counted without spaces."""
        first, last = self.along(start), self.along(end)
        a, b, c, d = np.array(self.outline)
        return np.round([a + first * (b - a), a + last * (b - a), d + last * (c - d), d + first * (c - d)], 4).tolist()


class Row(NamedTuple):
    """A table's row or a chart's point. `headers` may be empty; `shown` is where it was read."""

    headers: Sequence[str]
    cells: Sequence[str]
    shown: Sequence[Text]


def letters(text: str) -> int:
    return len("".join(text.split()))


def in_rows(texts: Iterable[Text]) -> list[list[Text]]:
    """From the top down, each from left to right."""
    rows: list[list[Text]] = []
    for text in sorted(texts, key=lambda text: text.box.y):
        first = rows[-1][0].box if rows else None
        if first and text.box.y - first.y < 0.5 * min(text.box.height, first.height):
            rows[-1].append(text)
        else:
            rows.append([text])
    return [sorted(row, key=lambda text: text.box.left) for row in rows]


def without(texts: Iterable[Text], used: Iterable[Text]) -> list[Text]:
    gone = set(used)
    return [text for text in texts if text not in gone]
