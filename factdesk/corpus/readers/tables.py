"""Rows as sentences, for spreadsheets and for tables inside documents."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise, zip_longest
from typing import NamedTuple

from factdesk.common.text import tidy
from factdesk.corpus.readers.sentences import Block, Piece

Row = tuple[int, Sequence[str]]

ROWS_SAMPLED = 50
FIGURE = re.compile(r"[-−+(]?[$£€]?(?!000)\d[\d,. ]{0,20}(?:%|k|m|bn)?\)?(?: [a-z]+)?")
NO_VALUE = re.compile(r"\W*|n/?a|none|nil|unknown|tb[cd]|\[?[a-z]\]?", re.IGNORECASE)
YEAR = re.compile(r"(?:19|20)\d\d\b")


def row_sentence(headers: Sequence[str], cells: Sequence[str]) -> str:
    """A figure is evidence only beside the header that says what it counts."""
    pairs = zip_longest(headers, cells, fillvalue="")
    text = "; ".join(f"{header}: {cell}" if header else cell for header, cell in pairs if cell)
    return f"{text.removesuffix('.')}." if text else ""


def split_table(rows: Iterable[Row]) -> tuple[str, Sequence[str], Iterator[Row]]:
    """Whatever is written above the header, the header, and the rows below it. Empty rows are dropped."""
    tidied = ((number, [tidy(cell) for cell in cells]) for number, cells in rows)
    filled = ((number, cells) for number, cells in tidied if any(cells))
    sample = list(islice(filled, ROWS_SAMPLED))
    at, headed = find_header([cells for _, cells in sample])
    title = ". ".join(" ".join(filter(None, cells)).rstrip(".") for _, cells in sample[:at])
    headers, below = (sample[at][1], sample[at + 1 :]) if headed else ((), sample[at:])
    if headed and len(below) > 1 and is_second_header(headers, below[0][1], below[1][1]):
        headers = joined_headers(headers, below.pop(0)[1])
    return title, headers, chain(below, filled)


def find_header(rows: Sequence[Sequence[str]]) -> tuple[int, bool]:
    """Where the table starts, and whether that row is a header or already data."""
    # A header's corner is often empty, and counts all the same.
    widths = [1 + sum(map(bool, cells[1:])) for cells in rows]
    usual = Counter(width for width in widths if width > 1).most_common(1)
    # A title fills a cell or two, and a header most of the table's width.
    needed = max(2, 0.6 * usual[0][0]) if usual else 1
    at = next((n for n, width in enumerate(widths) if width >= needed), 0)
    if at >= len(rows) - 1:
        return 0, False
    figures = [any(map(is_figure, cells)) for cells in rows]
    # A title in two cells, such as a name and its unit, passes for the header of a narrow table.
    if widths[at] == 2 and at + 2 < len(rows) and rows[at + 1][0] and not figures[at + 1]:
        at += widths[at + 1] > 2 or (widths[at + 1] == 2 and all(figures[at + 2 :]))
    return at, not figures[at]


def is_second_header(headers: Sequence[str], cells: Sequence[str], following: Sequence[str]) -> bool:
    """Units or years under the header: no label of its own, and no figures where the next row has them."""
    return (
        cells[0] in ("", headers[0])
        and not any(map(is_figure, cells))
        and bool(following[0])
        and any(map(is_figure, following))
    )


def joined_headers(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    """A merged cell above several columns holds its text only in the first."""
    joined, spanning = [], ""
    for top, bottom in zip_longest(upper, lower, fillvalue=""):
        spanning = top or spanning
        joined.append(f"{spanning} ({bottom})" if spanning and bottom not in ("", top) else top or bottom)
    return joined


def row_blocks(headers: Sequence[str], rows: Iterable[Row], place: str = "", prefix: str = "") -> Iterator[Block]:
    """`place` goes before the row's number, and without one no number is kept."""
    last = 0
    for (number, cells), (_, following) in pairwise(chain(rows, [(0, ())])):
        width = sum(map(bool, cells))
        # Words alone after a gap, with figures below them where there were none: another table has begun.
        if width > 1 and last and number > last + 1 and is_header_of(cells, following):
            headers = cells
        last = number if width > 1 else last
        # Printed reports also repeat the header on every page.
        if cells != headers:
            note = width == 1 and cells[0] and len(headers) > 1
            piece = Piece(row_sentence(() if note else headers, cells), place and f"{place} {number}")
            yield Block([piece], whole=True, prefix=prefix)


def is_header_of(cells: Sequence[str], following: Sequence[str]) -> bool:
    figures = [top for top, below in zip_longest(cells, following, fillvalue="") if is_figure(below)]
    return bool(figures) and not any(map(is_figure, cells)) and not any(NO_VALUE.fullmatch(top) for top in figures)


class Cell(NamedTuple):
    text: str
    down: int = 1
    across: int = 1


def span(attribute: object) -> int:
    value = str(attribute).strip()
    return max(1, int(value)) if value.isdecimal() and len(value) <= 2 else 1


def unmerged(rows: Iterable[Iterable[Cell]]) -> Iterator[list[str]]:
    """A cell that spans rows is repeated, and one that spans columns is padded, to keep figures under headers."""
    carried: dict[tuple[int, int], str] = {}
    for number, cells in enumerate(rows):
        row: list[str] = []
        for cell in [*cells, Cell("", across=0)]:
            while (number, len(row)) in carried:
                row.append(carried.pop((number, len(row))))
            for column in range(cell.across):
                shown = "" if column else cell.text
                carried |= {(number + down, len(row)): shown for down in range(1, cell.down)}
                row.append(shown)
        yield row


def table_blocks(rows: Iterable[Iterable[Cell]]) -> Iterator[Block]:
    title, headers, body = split_table(enumerate(unmerged(rows)))
    yield Block(title)
    yield from row_blocks(headers, body)


def is_figure(cell: str) -> bool:
    """A bare year is more likely to head a column."""
    return bool(FIGURE.fullmatch(cell)) and not YEAR.match(cell)
