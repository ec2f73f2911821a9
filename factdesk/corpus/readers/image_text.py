"""An image's text as sentences, each with the outlines of the words that it was read from."""

from collections.abc import Iterator
from typing import NamedTuple

from factdesk.common.text import tidy
from factdesk.corpus.readers.sentences import MAX_SENTENCE, cut, sentences
from factdesk.corpus.readers.tables import row_sentence
from ml.vision.layout import ENDED, LONGEST_HEADING, Layout, is_wordy
from ml.vision.notes import with_units
from ml.vision.stamps import Stamp
from ml.vision.texts import YEAR, Outline, Row

# Fewer, with no full stop, are a menu item, a button or a name.
FEWEST_WORDS = 3
FULL_SENTENCE = 15


class Said(NamedTuple):
    text: str
    region: list[Outline]


Stamped = tuple[Said, Stamp | None]


def said_in(layout: Layout, caption: str = "") -> list[Said]:
    """What a stamp calls false carries its label: quoted alone, it would read as a fact."""
    return [
        Said(f"{stamp.label}: {said.text}"[:MAX_SENTENCE], [*said.region, stamp.text.outline]) if stamp else said
        for said, stamp in stamped(layout, caption)
    ]


def stamped(layout: Layout, caption: str = "") -> list[Stamped]:
    """The caption says what the figures count, where the image does not."""
    found = list(sign(layout) if layout.is_sign else prose(layout))
    for heading, rows, notes, denials in layout.figures:
        heading = heading or caption[:LONGEST_HEADING].rstrip(".")
        rows = with_units(rows, [*notes, heading])
        scope = "; ".join(notes)[:LONGEST_HEADING]
        heading = f"{heading} ({scope})".strip() if scope else heading
        said = [Said(figure_sentence(heading, row), [text.outline for text in row.shown]) for row in rows]
        found += zip(said, denials, strict=True)
    return [(Said(tidy(text)[:MAX_SENTENCE], region), stamp) for (text, region), stamp in found]


def statements_in(layout: Layout) -> list[str]:
    """With no labels, as claims. A whole sentence in large type comes first, and a byline or a timestamp last."""

    def prominence(item: Said) -> float:
        height = max(outline[3][1] - outline[0][1] for outline in item.region)
        words = sum(is_wordy(word) or any(map(str.isdigit, word)) for word in item.text.split())
        return height**2 * min(words, FULL_SENTENCE) * (2 if ENDED.search(item.text) else 1)

    return [item.text for item in sorted((said for said, _ in stamped(layout)), key=prominence, reverse=True)]


def sign(layout: Layout) -> Iterator[Stamped]:
    first, *rest = [paragraph.text for paragraph in layout.paragraphs] or [""]
    text = f"{first}: {', '.join(rest)}" if rest else first
    if is_wordy(text) and " " in text:
        region = [line.outline for paragraph in layout.paragraphs for line in paragraph.lines]
        yield Said(f"{text}.", region), layout.paragraphs[0].denial


def prose(layout: Layout) -> Iterator[Stamped]:
    """A heading says what is counted, and not how many, so it is no sentence of its own."""
    headings = [figures.heading for figures in layout.figures]
    for paragraph in layout.paragraphs:
        has_figure = any(map(str.isdigit, YEAR.sub("", paragraph.text)))
        if not is_wordy(paragraph.text) or (paragraph.text in headings and not has_figure):
            continue
        start = 0
        for text in (piece for sentence in sentences(paragraph.text) for piece in cut(sentence)):
            start = max(paragraph.text.find(text, start), start)
            if len(text.split()) >= FEWEST_WORDS or ENDED.search(text):
                yield Said(text, paragraph.outlines(start, start + len(text))), paragraph.denial
            start += len(text)


def figure_sentence(heading: str, row: Row) -> str:
    if any(row.headers) or len(row.cells) != 2:
        return ": ".join(filter(None, [heading, row_sentence(row.headers, row.cells)]))
    label, figure = row.cells
    return f"{', '.join(filter(None, [heading, label.rstrip(':')]))}: {figure}."
