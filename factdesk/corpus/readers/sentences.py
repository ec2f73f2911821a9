"""Cutting running text into numbered sentences."""

import re
import textwrap
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from sentencex import segment

from factdesk.common.text import tidy
from factdesk.corpus.readers.drafts import Line, Style, Unreadable

# Longer runs are cut, so that the models read all of every sentence that is quoted.
MAX_SENTENCE = 1000
MAX_SENTENCES = 1_000_000
# Titles that the segmenter takes for the end of a sentence.
UNFINISHED = re.compile(r"\b(?:Cllrs?|Ald|Supt|Insp|Det|Rt|Hon|Dept|approx)\.\s*$")
ENDS_SENTENCE = re.compile(r"""(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)(?<!\bSt)[.!?:;…]["'”’)\]]*$""")
LIST_ITEM = re.compile(r"(?:[-*•–]|\(?\d{1,2}[.)])\s")
CAVEAT = re.compile(r"(?:the )?(?:myth|claim|rumou?r|allegation|misconception|false|fake)s?\W*\d*\W*", re.IGNORECASE)
MAX_LEAD_IN = 150
# A shorter line was ended on purpose, not wrapped.
WRAPPED_WIDTH = 50


class Piece(NamedTuple):
    text: str
    place: str = ""


class Block(NamedTuple):
    """A paragraph or a heading, in pieces if it runs over pages or subtitles.

    A `whole` one, such as a table's row, stays one sentence. Each sentence starts with `prefix`.
    """

    content: str | Sequence[Piece]
    style: Style = Style.OPENS_PARAGRAPH
    whole: bool = False
    prefix: str = ""
    links: Sequence[tuple[str, str]] = ()
    listed: bool = False


def number_sentences(blocks: Iterable[Block]) -> list[Line]:
    lines: list[Line] = []
    caveat = lead_in = ""
    for block in blocks:
        for position, (text, place) in enumerate(placed_sentences(block)):
            # Quoted alone, a myth or a rejected proposal would read as a fact.
            if block.style == Style.HEADING:
                caveat = f"{text.rstrip(':')}: " if CAVEAT.fullmatch(text) else ""
            if position == 0 and not (block.listed or LIST_ITEM.match(text)):
                lead_in = ""
            prefix = "" if block.style == Style.HEADING else caveat + lead_in + block.prefix
            if not lead_in and text.endswith(":") and len(text) <= MAX_LEAD_IN:
                lead_in = f"{text} "
            links = [link for link in block.links if link[0] in text]
            lines.append(Line(len(lines), prefix + text, Style.RUNS_ON if position else block.style, place, links))
            if len(lines) > MAX_SENTENCES:
                raise Unreadable(f"it has more than {MAX_SENTENCES:,} sentences or rows; split it")
    return lines


def placed_sentences(block: Block) -> Iterator[Piece]:
    """A sentence belongs to the place where it starts."""
    given = [Piece(block.content)] if isinstance(block.content, str) else block.content
    pieces = [Piece(text, piece.place) for piece in given if (text := tidy(piece.text))]
    whole = " ".join(piece.text for piece in pieces)
    ends = list(accumulate(len(piece.text) + 1 for piece in pieces))
    start = 0
    for part in [whole] if block.whole or block.style == Style.HEADING else sentences(whole):
        for text in filter(None, cut(part)):
            start = max(whole.find(text, start), start)
            yield Piece(text, pieces[min(bisect_right(ends, start), len(pieces) - 1)].place)
            start += len(text)


def sentences(text: str) -> Iterator[str]:
    held: list[str] = []
    for part in segment("en", text):
        held.append(part)
        if not UNFINISHED.search(part[-12:]):
            yield "".join(held).strip()
            held = []
    yield "".join(held).strip()


def cut(text: str) -> list[str]:
    if len(text) <= MAX_SENTENCE:
        return [text]
    # In slices, because textwrap takes quadratic time over one enormous word.
    step = 20 * MAX_SENTENCE
    return [piece for at in range(0, len(text), step) for piece in textwrap.wrap(text[at : at + step], MAX_SENTENCE)]


def paragraphs(text: str) -> Iterator[Block]:
    lines = [line.strip() for line in text.splitlines()]
    # Where lines run long, the text is not wrapped, and a headline with no full stop must not join what follows it.
    lengths = sorted(map(len, filter(None, lines))) or [0]
    return unwrap(map(Piece, lines), max(WRAPPED_WIDTH, 0.7 * lengths[len(lengths) * 9 // 10]))


def unwrap(lines: Iterable[Piece], width: float = WRAPPED_WIDTH) -> Iterator[Block]:
    """A line break ends a paragraph, unless the line was only wrapped to fit a window or a page."""
    held: list[Piece] = []
    for line in lines:
        if held and not continues(held[-1].text, line.text, width):
            yield Block(held)
            held = []
        if line.text:
            held.append(line)
    if held:
        yield Block(held)


def continues(previous: str, line: str, width: float) -> bool:
    if not line or LIST_ITEM.match(line):
        return False
    return line[0].islower() or (len(previous) >= width and not ENDS_SENTENCE.search(previous[-10:]))


def opening_heading(lines: Sequence[Line]) -> str:
    return lines[0].text if lines and lines[0].style == Style.HEADING else ""


def raised(text: str) -> str:
    """A superscript, written so that 10 to the power of 6 does not become 106."""
    if text in ("2", "3"):
        return "²" if text == "2" else "³"
    return f"^{text}" if text.lstrip("-−")[:1].isdigit() else text
