"""The files of an export, by name."""

from collections.abc import Callable, Iterator
from functools import partial

from django.db import connection, transaction
from django.http import Http404, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from factdesk.annotation.exporting import rows
from factdesk.annotation.exporting.card import data_card
from factdesk.annotation.exporting.dataset import Dataset
from factdesk.annotation.exporting.formats import as_csv, as_json_lines, as_xlsx, as_zip
from factdesk.annotation.exporting.splits import SPLITS

TABLES: dict[str, Callable[[Dataset], Iterator[rows.Row]]] = {
    "claims": Dataset.rows,
    **{name: partial(Dataset.rows, only=name) for name in SPLITS},
    "wiki-pages": rows.wiki_pages,
    "corrections": rows.corrections,
    "answers": rows.answers,
}
FORMATS = {"jsonl": as_json_lines, "csv": as_csv, "xlsx": as_xlsx}
CARD, EVERYTHING = "README.md", "dataset.zip"
IN_THE_ZIP = [CARD, *(f"{table}.jsonl" for table in TABLES)]
FILES = [EVERYTHING, *IN_THE_ZIP, *(f"{table}.{kind}" for table in ("claims", "answers") for kind in ("csv", "xlsx"))]


def contents(dataset: Dataset, name: str) -> Iterator[bytes]:
    if name == EVERYTHING:
        yield from as_zip({member: contents(dataset, member) for member in IN_THE_ZIP})
    elif name == CARD:
        yield data_card(dataset).encode()
    else:
        table, _, kind = name.partition(".")
        yield from FORMATS[kind](TABLES[table](dataset))


def export(dataset: Dataset, name: str) -> Iterator[bytes]:
    """As the project was at one moment, however long it takes and whoever is working meanwhile."""
    is_outermost = not connection.in_atomic_block
    with transaction.atomic():
        if is_outermost:
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield from filter(None, contents(dataset, name))


def export_response(dataset: Dataset, name: str) -> StreamingHttpResponse:
    if name not in FILES:
        raise Http404
    disposition = content_disposition_header(True, f"{slugify(dataset.project.name) or 'project'}-{name}")
    headers = {"Content-Disposition": disposition}
    return StreamingHttpResponse(export(dataset, name), content_type="application/octet-stream", headers=headers)
