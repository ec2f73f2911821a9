import datetime
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from typing import Any

import openpyxl
from openpyxl.utils import column_index_from_string

from factdesk.corpus.readers.drafts import Draft, Problem, Source
from factdesk.corpus.readers.office import open_office_file
from factdesk.corpus.readers.sentences import number_sentences
from factdesk.corpus.readers.tables import Row, row_blocks, split_table

CURRENCY = re.compile(r"\[\$([^-\]]+)|(?<!\[)([$£€¥₹])")
UNSAVED_RESULT = re.compile(rb'<c r="\w+"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
MERGED = re.compile(rb'<mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')
LITERAL = re.compile(r'"[^"]*"|\\.')
UNIT = re.compile(r'[0#](?:\\ )?"([^"]+)"')


def read_xlsx(source: Source) -> Iterator[Draft | Problem]:
    file = open_office_file(source)
    with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
        # A hidden sheet is working that its author did not offer as a result.
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        xml = {sheet: markup(file, sheet) for sheet in visible}
        sheets = [sheet for sheet in visible if any(any(cells) for _, cells in rows(sheet, b""))]
        tables = [split_table(rows(sheet, xml[sheet])) for sheet in sheets]
        # Programs other than spreadsheets write a formula without working it out.
        if any(map(UNSAVED_RESULT.search, xml.values())):
            yield Problem(source.label, "some formulas have no saved result, and are left out; open it and save it")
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


def markup(file: io.BytesIO, sheet: Any) -> bytes:
    """For the two things that openpyxl does not tell when it streams."""
    with zipfile.ZipFile(file) as archive:
        return archive.read(sheet._worksheet_path)


def rows(sheet: Any, xml: bytes) -> Iterator[Row]:
    """A cell that is merged downwards is repeated, since it labels each of those rows."""
    merged = {
        (int(top), column_index_from_string(column.decode()) - 1): int(end) for column, top, end in MERGED.findall(xml)
    }
    carried: dict[int, tuple[int, str]] = {}
    # Many programs record the wrong size, which would cut the sheet short or pad it without end.
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(), 1):
        texts = [shown(cell.value, cell.number_format or "") for cell in cells]
        for column, text in enumerate(texts if merged else ()):
            if (number, column) in merged:
                carried[column] = merged[number, column], text
            elif column in carried and number <= carried[column][0]:
                texts[column] = carried[column][1]
        yield number, texts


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
    if currency:
        digits = f"{currency[1] or currency[2]}{digits}"
    # Commas before the unit mean that the cell shows thousands or millions, and the value is already whole.
    unit = UNIT.search(number_format.partition(";")[0])
    return digits + unit[1] if unit and not CURRENCY.search(unit[1]) else digits
