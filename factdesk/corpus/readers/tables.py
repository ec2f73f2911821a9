"""Rows as sentences, for spreadsheets and for tables inside documents."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from factdesk.common.text import tidy
from factdesk.corpus.readers.sentences import Block, Piece

Row = tuple[int, Sequence[str]]

ROWS_SAMPLED = 50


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
    widths = [sum(map(bool, cells)) for _, cells in sample]
    usual = Counter(width for width in widths if width > 1).most_common(1)
    # A title fills a cell or two. A header fills the table's width, or all but its corner.
    needed = max(2, 0.6 * usual[0][0]) if usual else 1
    at = next((n for n, width in enumerate(widths) if width >= needed), 0)
    if at >= len(sample) - 1:
        return "", (), chain(sample, filled)
    title = ". ".join(" ".join(filter(None, cells)).rstrip(".") for _, cells in sample[:at])
    return title, sample[at][1], chain(sample[at + 1 :], filled)


def row_blocks(headers: Sequence[str], rows: Iterable[Row], place: str = "", prefix: str = "") -> Iterator[Block]:
    """`place` goes before the row's number, and without one no number is kept."""
    for number, cells in rows:
        # Printed reports repeat the header on every page.
        if cells != headers:
            piece = Piece(row_sentence(headers, cells), place and f"{place} {number}")
            yield Block([piece], whole=True, prefix=prefix)


def table_blocks(rows: Sequence[Sequence[str]]) -> Iterator[Block]:
    title, headers, body = split_table(enumerate(rows))
    yield Block(title)
    # Two columns with no figure in the first row are a header; with one, they are a name and its value.
    if sum(map(bool, headers)) == 2 and is_figure(headers[-1]):
        headers, body = (), chain([(0, headers)], body)
    yield from row_blocks(headers, body)


def is_figure(cell: str) -> bool:
    """A bare year is more likely to head a column."""
    return any(map(str.isdigit, cell[:2])) and not (len(cell) in (4, 7) and cell[:2] in ("19", "20"))
