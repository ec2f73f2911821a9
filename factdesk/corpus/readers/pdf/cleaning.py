"""Taking out what the layout put in: running headers, page numbers and hyphens at line ends."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from factdesk.corpus.readers.pdf.pages import PdfPage
from factdesk.corpus.readers.sentences import Piece

NUMBER = re.compile(r"\d{1,5}")
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
BROKEN_WORD = re.compile(r"([^\W\d_]{1,40})[-\xad]$")
RANGE = re.compile(r"\d[-–]")
# Left and right pages can differ, and so can chapters.
RECURS = 3
EDGE_LINES = 3


def body_lines(pages: Sequence[PdfPage]) -> list[Piece]:
    def suspects(page: PdfPage) -> set[str]:
        return page.in_margins.intersection(page.lines[:EDGE_LINES] + page.lines[-EDGE_LINES:])

    counts = Counter(
        key for n, page in enumerate(pages) for key in {key for line in suspects(page) for key in patterns(line, n)}
    )
    needed = max(2, min(RECURS, len(pages)))
    pieces = []
    for n, page in enumerate(pages):
        running = {line for line in suspects(page) if any(counts[key] >= needed for key in patterns(line, n))}
        pieces += [Piece(line, page.place) for line in page.lines if line not in running]
    return pieces


def patterns(line: str, page: int) -> Iterator[tuple[str | int, ...]]:
    """A running line repeats exactly, or but for one number that counts up with the pages."""
    yield (line,)
    for number in NUMBER.finditer(line):
        yield line[: number.start()], int(number[0]) - page, line[number.end() :]


def rejoin_words(lines: Sequence[Piece]) -> Iterator[Piece]:
    """Moves the end of each broken word up to its start."""
    halves: Counter[str] = Counter()
    for line, following in pairwise(lines):
        if (head := BROKEN_WORD.search(line.text[-42:])) and (tail := WORD.match(following.text)):
            halves.update([head[1].lower(), tail[0].lower()])
    vocabulary = Counter(word for line in lines for word in WORD.findall(line.text.lower())) - halves
    held: Piece | None = None
    for line in lines:
        head = BROKEN_WORD.search(held.text[-42:]) if held else None
        tail = WORD.match(line.text)
        if held and ((head and tail) or (RANGE.search(held.text[-2:]) and line.text[0].isdigit())):
            hyphen = "" if head and tail and not is_compound(head[1], tail[0], vocabulary) else held.text[-1]
            rest_of_word, _, rest = line.text.partition(" ")
            held = Piece(held.text[:-1] + hyphen + rest_of_word, held.place)
            line = Piece(rest, line.place)
        if line.text:
            if held:
                yield held
            held = line
    if held:
        yield held


def is_compound(head: str, tail: str, vocabulary: Counter[str]) -> bool:
    """Whether the hyphen is the word's own, going by how the rest of the document spells things."""
    first, second = head.lower(), tail.lower()
    if tail[0].isupper() and not head.isupper():
        return True
    if f"{first}-{second}" in vocabulary:
        return True
    return first + second not in vocabulary and len(first) > 3 and first in vocabulary and second in vocabulary
