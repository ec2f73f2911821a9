"""Rows of cells, with the header that each cell stands under. A bar chart that lies on its side reads as one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import mean, median

from ml.vision.texts import Row, Text, in_rows

# They are columns of prose with more words a cell than this, or with more than this share starting in lower case.
PROSE, RUNNING_ON = 5, 0.3


def tables(texts: Sequence[Text]) -> Iterator[tuple[list[Row], list[Text]]]:
    """Each table's rows, and all the text that it accounts for."""
    for rows in runs(texts):
        cells = [cell for row in rows for cell in row]
        has_figures = any(cell.is_figure for cell in cells)
        runs_on = not has_figures and mean(cell.text[0].islower() and cell.words > 1 for cell in cells) > RUNNING_ON
        if len(rows) < (2 if has_figures else 3) or runs_on or mean(cell.words for cell in cells) > PROSE:
            continue
        if any(cell.is_figure for cell in rows[0]) or (len(rows[0]) == 2 and rows[0][0].text.endswith(":")):
            yield [Row((), [cell.text for cell in row], row) for row in rows], cells
        else:
            yield [under(rows[0], row) for row in rows[1:]], cells


def runs(texts: Sequence[Text]) -> Iterator[list[list[Text]]]:
    """Rows of several cells, one after another, that keep to the same columns."""
    run: list[list[Text]] = []
    for row in in_rows(texts):
        if run and not follows(run, row):
            yield run
            run = []
        if len(row) > 1:
            run.append(row)
    if run:
        yield run


def follows(run: Sequence[Sequence[Text]], row: Sequence[Text]) -> bool:
    """A short cell alone, such as the rest of a wrapped one, does not end the table."""
    last, first = run[-1], row[0].box
    pitches = [b[0].box.y - a[0].box.y for a, b in pairwise(run)]
    near = first.y - last[0].box.y < (2.5 * median(pitches) if pitches else 10 * first.height)
    if len(row) == 1:
        return first.top - last[0].box.bottom < 0.3 * first.height and sum(c.box.across(first) > 0 for c in last) == 1
    # A header's corner is often empty.
    return near and (first.across(last[0].box) > 0 or (len(run) == 1 and first.right < last[0].box.left))


def under(header: Sequence[Text], row: Sequence[Text]) -> Row:
    """By position, not by count, so that an empty cell does not shift the rest."""
    names = []
    for cell in row:
        above = max(header, key=lambda name: name.box.across(cell.box))
        is_corner = cell is row[0] and cell.box.right < header[0].box.left
        names.append("" if is_corner else above.text)
    return Row(names, [cell.text for cell in row], row)
