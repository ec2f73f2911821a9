"""Claims from JSON Lines, CSV or XLSX. A bad row costs only itself."""

import csv
import gzip
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from factdesk.annotation.importing.entries import Entry, entry
from factdesk.common.json_lines import read_rows
from factdesk.common.text import tidy
from factdesk.corpus.readers import delimited
from factdesk.corpus.readers.drafts import Problem, Source, Unreadable
from factdesk.corpus.readers.files import guarded, suffix_of
from factdesk.corpus.readers.office import open_office_file
from factdesk.corpus.readers.tables import ROWS_SAMPLED, Row
from factdesk.corpus.readers.text import read_string
from factdesk.corpus.readers.unpacking import Guarded

SYNONYMS = {"claims": "claim", "claimtext": "claim", "claimid": "id", "sourcepage": "page"}
NO_HEADER = 'it has no column headed "claim"'
# As a spreadsheet may write 1234.
WHOLE = re.compile(r"(0|[1-9][0-9]{0,17}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5})(?:\.0+)?")
ROUNDED = re.compile(r"[0-9][.,][0-9]+E\+[0-9]+", re.IGNORECASE)
# How an export keeps a cell from being run as a formula.
SHIELDED = re.compile(r"^'(?='*[=+\-@])")


def read_claims(source: Source) -> Iterator[Entry | Problem]:
    def unknown(_: Source) -> Iterator[Problem]:
        yield Problem(source.label, f"claims are read from these kinds of file: {', '.join(READERS)}")

    return guarded(READERS.get(suffix_of(source.name), unknown)(source), source)


def field_named(heading: str) -> str:
    name = re.sub(r"[\W_]", "", heading.lower())
    return SYNONYMS.get(name, name)


def from_json_lines(source: Source) -> Iterator[Entry | Problem]:
    for line, fields, problem in read_rows(source.stream):
        where = f"{source.label}, line {line}"
        yield Problem(where, problem) if problem else entry(where, {field_named(k): v for k, v in fields.items()})


def from_json(source: Source) -> Iterator[Entry | Problem]:
    """One array, or JSON Lines under the shorter name."""
    text = read_string(source)
    if text.lstrip().startswith("["):
        text = "\n".join(map(json.dumps, json.loads(text)))
    yield from from_json_lines(replace(source, stream=io.BytesIO(text.encode())))


def from_gzip(source: Source) -> Iterator[Entry | Problem]:
    with gzip.open(source.stream) as inner:
        yield from from_json_lines(replace(source, stream=io.BufferedReader(Guarded(inner, source.stream))))


def from_csv(source: Source) -> Iterator[Entry | Problem]:
    text = delimited.EXCEL_HINT.sub("", read_string(source))

    def columns(separator: str) -> int:
        sample = islice(csv.reader(io.StringIO(text[:100_000]), delimiter=separator), ROWS_SAMPLED)
        return max((len(cells) for cells in sample if "claim" in map(field_named, cells)), default=0)

    yield from from_table(delimited.rows(text, max(delimited.SEPARATORS, key=columns)), f"{source.label}, row")


def from_xlsx(source: Source) -> Iterator[Entry | Problem]:
    # Imported late, as every format's libraries are.
    import openpyxl

    from factdesk.corpus.readers.xlsx import markup, rows

    file = open_office_file(source)
    with closing(openpyxl.load_workbook(file, read_only=True, data_only=True)) as book:
        sheets = [s for s in book.worksheets if s.sheet_state == "visible" and header_in(rows(s, b""))]
        if not sheets:
            raise Unreadable(NO_HEADER)
        for sheet in sheets:
            yield from from_table(rows(sheet, markup(file, sheet)), f"{source.label}, {sheet.title}, row")


def header_in(rows: Iterable[Row]) -> list[str]:
    """Leaves an iterator at the row after it."""
    for _, cells in islice(rows, ROWS_SAMPLED):
        names = [field_named(cell) for cell in cells]
        if "claim" in names:
            return names
    return []


def from_table(rows: Iterator[Row], place: str) -> Iterator[Entry | Problem]:
    names = header_in(rows)
    if not names:
        raise Unreadable(NO_HEADER)
    is_title = sum(map(bool, names)) == 1
    for number, cells in rows:
        cells, where = [SHIELDED.sub("", tidy(cell)) for cell in cells], f"{place} {number}"
        headings = [field_named(cell) for cell in cells] if is_title or "claim" in str(cells).lower() else []
        # The header again, or the real one under a title such as "Claims".
        if headings == names or (is_title and "claim" in headings):
            names, is_title = headings, False
        elif any(cells[len(names) :]):
            yield Problem(where, "it has more cells than the header; put a claim that holds the separator in quotes")
        elif any(cells):
            is_title = False
            yield from_cells(where, names, cells)


def from_cells(where: str, names: Sequence[str], cells: Sequence[str]) -> Entry | Problem:
    fields: dict[str, Any] = dict(zip(names, cells, strict=False))
    if ROUNDED.fullmatch(key := fields.get("id", "")):
        return Problem(where, f"a spreadsheet has rounded the id to {key}; format that column as text")
    if whole := WHOLE.fullmatch(key):
        fields["id"] = int(whole[1].replace(",", ""))
    with suppress(ValueError, RecursionError):
        fields["evidence"] = json.loads(fields.get("evidence") or "[]")
    return entry(where, fields)


READERS = {
    **dict.fromkeys([".jsonl", ".ndjson"], from_json_lines),
    ".json": from_json,
    ".gz": from_gzip,
    **dict.fromkeys([".csv", ".tsv"], from_csv),
    ".xlsx": from_xlsx,
}
