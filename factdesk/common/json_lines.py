"""Reading JSON Lines a row at a time, so that one bad row costs only itself."""

import gzip
import io
import json
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import IO, Any, NamedTuple

from django.core.exceptions import ValidationError

MAX_ROW = 20_000_000
UNDECODED = re.compile("[\udc80-\udcff]")


class Row(NamedTuple):
    """`problem` says why `fields` is empty, when it is."""

    line: int
    fields: dict[str, Any]
    problem: str = ""


def read_rows(stream: IO[bytes]) -> Iterator[Row]:
    buffered = io.BufferedReader(stream)  # type: ignore[type-var]
    text = io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)[:4]), "surrogateescape")
    try:
        yield from rows_of(text)
    finally:
        # The stream is the caller's, and the wrappers would close it as they go.
        if not text.closed:
            text.detach()
            buffered.detach()


def rows_of(text: IO[str]) -> Iterator[Row]:
    for number in count(1):
        line = text.readline(MAX_ROW + 1)
        if not line:
            return
        if len(line) > MAX_ROW:
            yield Row(number, {}, f"the line is longer than {MAX_ROW:,} characters, so the rest was not read")
            return
        # Files joined with `cat` keep each one's byte-order mark, and old editors end on Ctrl-Z.
        if line := line.strip().strip("\ufeff\x1a"):
            yield parse(number, line)


def parse(number: int, line: str) -> Row:
    if not line.isascii() and UNDECODED.search(line):
        return Row(number, {}, "not UTF-8 text; save the file as UTF-8")
    try:
        fields = json.loads(line, strict=False)
    except json.JSONDecodeError as error:
        return Row(number, {}, f"not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})")
    except (ValueError, RecursionError):
        return Row(number, {}, "the JSON is nested too deeply, or holds an enormous number")
    return Row(number, fields) if isinstance(fields, dict) else Row(number, {}, "not a JSON object")


def read_objects(path: Path) -> list[dict[str, Any]]:
    """A whole file, plain or gzip, for work that one missing row would falsify."""
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
        rows = list(read_rows(stream))  # type: ignore[arg-type]
    for row in rows:
        if row.problem:
            raise ValidationError(f"{path}, line {row.line}: {row.problem}")
    return [row.fields for row in rows]
