"""Rows as bytes, a piece at a time."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from tempfile import TemporaryFile
from typing import Any

from django.conf import settings

from factdesk.common.bulk import batched
from factdesk.common.text import UNPRINTABLE

Rows = Iterable[dict[str, Any]]

ROWS_PER_PIECE, BYTES_PER_PIECE = 200, 2**16
# A spreadsheet would run it as a formula.
FORMULA = re.compile(r"^(?='*\s*[=+\-@])")


def as_json_lines(rows: Rows) -> Iterator[bytes]:
    for batch in batched(rows, ROWS_PER_PIECE):
        yield "".join(f"{json.dumps(row)}\n" for row in batch).encode()


def cells(rows: Rows) -> Iterator[list[Any]]:
    """The header, and then the rows. Ids are text, which no spreadsheet rounds."""
    for number, row in enumerate(rows):
        if not number:
            yield list(row)
        yield [cell(str(value) if name == "id" else value) for name, value in row.items()]


def cell(value: object) -> object:
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, list) else value
    return re.sub("[\x0b\x0c\x1c-\x1f\ufffe\uffff]", " ", UNPRINTABLE.sub("", text)) if isinstance(text, str) else text


def as_csv(rows: Rows) -> Iterator[bytes]:
    # Without this mark, Excel garbles accents.
    yield "\ufeff".encode()
    for batch in batched(cells(rows), ROWS_PER_PIECE):
        text = io.StringIO()
        # All quoted, or a spreadsheet that splits on semicolons would find new cells inside them.
        csv.writer(text, quoting=csv.QUOTE_ALL).writerows(
            [FORMULA.sub("'", value) if isinstance(value, str) else value for value in row] for row in batch
        )
        yield text.getvalue().encode()


def as_xlsx(rows: Rows) -> Iterator[bytes]:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    def kept_as_text(value: object) -> object:
        if not (isinstance(value, str) and value.startswith(("=", "#"))):
            return value
        text = WriteOnlyCell(sheet, value)
        text.data_type = "s"
        return text

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in cells(rows):
        sheet.append(list(map(kept_as_text, row)))
    with TemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR) as file:
        book.save(file)
        file.seek(0)
        yield from iter(lambda: file.read(BYTES_PER_PIECE), b"")


class Pipe(io.RawIOBase):
    """It cannot seek, so `zipfile` writes to it from start to end."""

    def __init__(self) -> None:
        self.held = bytearray()

    def write(self, data: Any) -> int:
        self.held += data
        return len(data)

    def take(self) -> bytes:
        data, self.held = bytes(self.held), bytearray()
        return data


def as_zip(files: Mapping[str, Iterable[bytes]]) -> Iterator[bytes]:
    pipe = Pipe()
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in files.items():
            with archive.open(name, "w", force_zip64=True) as member:
                for piece in pieces:
                    member.write(piece)
                    yield pipe.take()
    yield pipe.take()
