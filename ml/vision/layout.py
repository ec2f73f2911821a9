"""From lines of text to what a person would read: paragraphs, and rows of figures under their heading."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from ml.vision import charts
from ml.vision.imprints import imprints
from ml.vision.notes import notes_in
from ml.vision.stamps import Kind, Stamp, denials_of, take_stamps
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
    denial: Stamp | None = None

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
    notes: Sequence[str] = ()
    # One for each row.
    denials: Sequence[Stamp | None] = ()


class Layout(NamedTuple):
    paragraphs: Sequence[Paragraph]
    figures: Sequence[Figures]
    is_sign: bool = False


def lay_out(texts: Sequence[Text], image: Image.Image) -> Layout:
    found, rest = figures_among(texts, image)
    data = [text for rows, _ in found for row in rows for text in names_in(row)]
    stamps, unstamped = take_stamps(texts, data)
    if texts and not stamps:
        missed = [mark for mark in imprints(image) if not any(is_read_as(mark, text) for text in data)]
        stamps, unstamped = take_stamps([*texts, *missed], data)
    if stamps:
        found, rest = figures_among(unstamped, image)
        # The two columns of a myth and fact card are no table.
        rest += [text for _, used in found if not any(t.is_figure for t in used) for text in used]
        found = [(rows, used) for rows, used in found if any(text.is_figure for text in used)]
    prose = paragraphs(rest, stamps)
    firsts = [*(paragraph.lines[0] for paragraph in prose), *(row.shown[0] for rows, _ in found for row in rows)]
    denials = dict(zip(firsts, denials_of([text.box for text in firsts], stamps), strict=True))
    prose = [paragraph._replace(denial=denials[paragraph.lines[0]]) for paragraph in prose]
    figures = [
        Figures(heading_of(used, prose), rows, notes, [denials[row.shown[0]] for row in rows])
        for (rows, used), notes in zip(found, notes_under([used for _, used in found], prose), strict=True)
    ]
    is_sign = not figures and sum(text.words for text in texts) <= FEW_WORDS and len(set(denials.values())) < 2
    return Layout(prose, figures, is_sign and not any(ENDED.search(paragraph.text) for paragraph in prose))


def figures_among(texts: Sequence[Text], image: Image.Image) -> tuple[list[tuple[list[Row], list[Text]]], list[Text]]:
    """The rows of each chart or table, with the text that it accounts for; and the text that is left."""
    rest = without(texts, charts.scales(texts))
    # A footnote beside a credit would pass for one more row, or for the labels of a chart.
    foot = max((text.box.bottom for text in rest if text.is_figure), default=float("inf"))
    body = [text for text in rest if text.box.y < foot or not any(notes_in(text.text))]
    points, used = charts.columns(body, image)
    if not points and len(body) < CROWDED:
        points = charts.slices(body)
        used = [text for row in points for text in row.shown]
    found = [(points, used)] if points else []
    found += tables(without(body, used))
    return found, without(rest, (text for _, used in found for text in used))


def names_in(row: Row) -> list[Text]:
    """What stands with a figure, in like type. "Hoax" may be a kind of call to the fire brigade."""
    height = max((text.box.height for text in row.shown if text.is_figure), default=0)
    return [text for text in row.shown if not text.is_tilted and text.box.height < SAME_SIZE * height]


def is_read_as(mark: Text, text: Text) -> bool:
    return mark.text.lower() == text.text.lower() and mark.box.across(text.box) > 0


def notes_under(blocks: Sequence[Sequence[Text]], prose: Sequence[Paragraph]) -> list[list[str]]:
    """For each chart or table, those before the next one begins; failing that, those at the foot of them all."""
    tops = [min(text.box.y for text in used) for used in blocks]

    def under(top: float) -> list[str]:
        end = min((other for other in tops if other > top), default=float("inf"))
        between = [p for p in prose if top < p.lines[0].box.y < end]
        # What is nearer to the next one is its heading.
        bottom = max(text.box.y for text in blocks[tops.index(top)])
        return [note for p in between if p.lines[0].box.y < (bottom + end) / 2 for note in notes_in(p.text)]

    return [under(top) or under(max(tops)) for top in tops]


def paragraphs(texts: Sequence[Text], stamps: Sequence[Stamp] = ()) -> list[Paragraph]:
    """A line joins the one above it, so columns and speech bubbles stay apart."""
    groups: list[list[Text]] = []
    # A fact does not run on from the myth above it. A verdict, though, may lie across a paragraph.
    breaks = [stamp.text.box for stamp in stamps if stamp.kind != Kind.VERDICT or stamp.text.text.endswith(":")]
    for row in in_rows(texts):
        for line in row:
            above = next((group for group in reversed(groups[-20:]) if runs_on(group[-1], line)), None)
            if above and not any(
                above[-1].box.bottom < b.y < line.box.bottom and b.left < line.box.right for b in breaks
            ):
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
