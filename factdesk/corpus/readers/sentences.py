"""Cutting running text into numbered sentences."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sentencex import segment

from factdesk.common.text import tidy
from factdesk.corpus.readers.drafts import Line, Style

# Longer runs are cut, so that the models read all of every sentence that is quoted.
MAX_SENTENCE = 1000
# Titles that the segmenter takes for the end of a sentence.
UNFINISHED = re.compile(r"\b(?:Cllrs?|Ald|Supt|Insp|Det|Rt|Hon|Dept|approx)\.\s*$")
ENDS_SENTENCE = re.compile(r"""[.!?:;…]["'”’)\]]*$""")
LIST_ITEM = re.compile(r"(?:[-*•–]|\(?\d{1,2}[.)])\s")
# A shorter line was ended on purpose, not wrapped.
WRAPPED_WIDTH = 50


class Block(NamedTuple):
    """A paragraph or a heading. A `whole` one, such as a table's row, stays one sentence."""

    text: str
    style: Style = Style.OPENS_PARAGRAPH
    whole: bool = False


def number_sentences(blocks: Iterable[Block]) -> list[Line]:
    lines: list[Line] = []
    for block in blocks:
        text = tidy(block.text)
        parts = [text] if block.whole or block.style == Style.HEADING else sentences(text)
        pieces = (piece for part in parts if part for piece in cut(part))
        for position, piece in enumerate(pieces):
            lines.append(Line(len(lines), piece, Style.RUNS_ON if position else block.style))
    return lines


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
    """A line break ends a paragraph, unless the line was only wrapped to fit a window."""
    held: list[str] = []
    for line in map(str.strip, text.splitlines()):
        if held and not continues(held[-1], line):
            yield Block(" ".join(held))
            held = []
        if line:
            held.append(line)
    if held:
        yield Block(" ".join(held))


def continues(previous: str, line: str) -> bool:
    if not line or LIST_ITEM.match(line):
        return False
    return line[0].islower() or (len(previous) >= WRAPPED_WIDTH and not ENDS_SENTENCE.search(previous[-8:]))
