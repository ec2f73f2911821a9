"""From lines of text to what a person would read: paragraphs, and rows of figures under their heading."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from ml.vision import charts
from ml.vision.tables import tables
from ml.vision.texts import Outline, Row, Text, in_rows, letters, without

# Lines' heights: the most space within a paragraph, and the most that one may be larger than the next.
LEADING, SAME_SIZE = 0.6, 1.4
# With no more words than this, the image is a sign or a placard, and says one thing.
FEW_WORDS = 20
HEADING_LINES, LONGEST_HEADING = 3, 200
# A denser image is a page of small print or a spreadsheet, where looking for slices would take minutes.
CROWDED = 300
ENDED = re.compile(r"""[.!?:…]["'”’)]*$""")


class Paragraph(NamedTuple):
    lines: Sequence[Text]
    text: str

    def outlines(self, start: int, end: int) -> list[Outline]:
        """Of that span of `text`: one for each line that it touches."""
        first, last = letters(self.text[:start]), letters(self.text[:end])
        found = []
        for line in self.lines:
            length = letters(line.text)
            if first < length and last > 0:
                found.append(line.part(max(first, 0), min(last, length)))
            first, last = first - length, last - length
        return found


class Figures(NamedTuple):
    heading: str
    rows: Sequence[Row]


class Layout(NamedTuple):
    paragraphs: Sequence[Paragraph]
    figures: Sequence[Figures]
    is_sign: bool = False


def lay_out(texts: Sequence[Text], image: Image.Image) -> Layout:
    rest = without(texts, charts.scales(texts))
    points, used = charts.columns(rest, image)
    if not points and len(rest) < CROWDED:
        points = charts.slices(rest)
        used = [text for row in points for text in row.shown]
    found = [(points, used)] if points else []
    found += tables(without(rest, used))
    prose = paragraphs(without(rest, (text for _, used in found for text in used)))
    figures = [Figures(heading_of(used, prose), rows) for rows, used in found]
    is_sign = not figures and sum(text.words for text in texts) <= FEW_WORDS
    return Layout(prose, figures, is_sign and not any(ENDED.search(paragraph.text) for paragraph in prose))


def paragraphs(texts: Sequence[Text]) -> list[Paragraph]:
    """A line joins the one above it, so columns and speech bubbles stay apart."""
    groups: list[list[Text]] = []
    for row in in_rows(texts):
        for line in row:
            above = next((group for group in reversed(groups[-20:]) if runs_on(group[-1], line)), None)
            if above:
                above.append(line)
            else:
                groups.append([line])
    return [Paragraph(lines, " ".join(line.text for line in lines)) for lines in groups]


def runs_on(above: Text, line: Text) -> bool:
    a, b = above.box, line.box
    if not a.rests_on(b, LEADING) or line.text.startswith(("@", "•")):
        return False
    if line.text[0].islower():
        return True
    # Broken by hand where the next word would have fitted, as after a name or a byline. Centred lines prove nothing.
    flush = abs(a.left - b.left) < a.height / 2
    next_word = b.width * (len(line.text.split()[0]) + 1) / len(line.text)
    if flush and a.width + next_word < 0.9 * b.width:
        return False
    return max(a.height, b.height) < SAME_SIZE * min(a.height, b.height)


def heading_of(used: Sequence[Text], prose: Sequence[Paragraph]) -> str:
    """The largest of the few paragraphs above, and any after it, which often give the units."""
    top = min(text.box.y for text in used if text.is_figure) if any(t.is_figure for t in used) else used[0].box.y
    above = [p for p in prose if p.lines[-1].box.y < top and is_wordy(p.text)][-HEADING_LINES:]
    if not above:
        return ""
    largest = max(above, key=lambda paragraph: paragraph.lines[0].box.height)
    heading = ", ".join(paragraph.text.rstrip(".:") for paragraph in above[above.index(largest) :])
    return next((text for text in (heading, largest.text) if len(text) <= LONGEST_HEADING), "")


def is_wordy(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]{2}", text))
