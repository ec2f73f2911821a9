"""CSV, with whichever separator the spreadsheet's locale chose."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from factdesk.corpus.readers.drafts import Draft, Source, Unreadable
from factdesk.corpus.readers.sentences import number_sentences
from factdesk.corpus.readers.tables import ROWS_SAMPLED, Row, row_blocks, split_table
from factdesk.corpus.readers.text import MAX_TEXT, read_string

# In order of preference for a tie, since commas also occur inside figures.
SEPARATORS = "\t;,|"
EXCEL_HINT = re.compile(r'\A"?sep=."?\n')

csv.field_size_limit(MAX_TEXT)


def read_csv(source: Source) -> Iterator[Draft]:
    text = EXCEL_HINT.sub("", read_string(source))
    # csv.Sniffer is misled by a title above the header.
    separator = max(SEPARATORS, key=lambda candidate: regularity(text[:100_000], candidate))
    title, headers, body = split_table(rows(text, separator))
    yield source.draft(title, number_sentences(row_blocks(headers, body, "row")))


def regularity(text: str, separator: str) -> int:
    """How many rows this separator cuts into the same number of cells."""
    sample = islice(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), ROWS_SAMPLED)
    return max(Counter(len(cells) for cells in sample if len(cells) > 1).values(), default=0)


def rows(text: str, separator: str) -> Iterator[Row]:
    # An unclosed quotation mark swallows the rest of the file, and this mark with it.
    end = "\ue000"
    reader = csv.reader(io.StringIO(f"{text}\n{end}"), delimiter=separator, skipinitialspace=True)
    for number, cells in enumerate(reader, 1):
        if cells == [end]:
            return
        if cells and cells[-1].endswith(end):
            raise Unreadable(f"a quotation mark in row {number} is never closed, so the file may be cut short")
        yield number, cells
