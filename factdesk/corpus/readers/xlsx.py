import datetime
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from typing import Any

import openpyxl

from factdesk.corpus.readers.drafts import Draft, Source
from factdesk.corpus.readers.office import open_office_file
from factdesk.corpus.readers.sentences import number_sentences
from factdesk.corpus.readers.tables import Row, row_blocks, split_table

CURRENCY = re.compile(r"\[\$([^-\]]+)|(?<!\[)([$£€¥₹])")
LITERAL = re.compile(r'"[^"]*"|\\.')


def read_xlsx(source: Source) -> Iterator[Draft]:
    with closing(openpyxl.load_workbook(open_office_file(source), read_only=True, data_only=True)) as book:
        # A hidden sheet is working that its author did not offer as a result.
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        sheets = [sheet for sheet in visible if any(any(cells) for _, cells in rows(sheet))]
        tables = [split_table(rows(sheet)) for sheet in sheets]
        if len(tables) == 1:
            [(title, headers, body)] = tables
            yield source.draft(title, number_sentences(row_blocks(headers, body, "row")))
            return
        # With several sheets, each row has to say which one it is from.
        blocks = (
            row_blocks(headers, body, f"{sheet.title}, row", f"{title[:200] or sheet.title}. ")
            for sheet, (title, headers, body) in zip(sheets, tables, strict=True)
        )
        yield source.draft("", number_sentences(chain.from_iterable(blocks)))


def rows(sheet: Any) -> Iterator[Row]:
    # Many programs record the wrong size, which would cut the sheet short or pad it without end.
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(), 1):
        yield number, [shown(cell.value, cell.number_format or "") for cell in cells]


def shown(value: object, number_format: str) -> str:
    """With its unit, as the spreadsheet shows it: 0.47 in a percentage cell is 47%."""
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    if "%" in LITERAL.sub("", number_format):
        return f"{value * 100:.12g}%"
    currency = CURRENCY.search(number_format)
    digits = f"{value:,.15g}" if "#,#" in number_format else f"{value:.15g}"
    return f"{currency[1] or currency[2]}{digits}" if currency else digits
