import json
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from factdesk.checks import engine, predicting
from factdesk.checks.batch_search import outside_search
from factdesk.common.commands import DeskCommand, progress, whole_number
from factdesk.common.json_lines import Row, read_rows
from factdesk.corpus.collections import chosen_by_name, refuse_empty
from factdesk.corpus.indexing import update_index
from factdesk.corpus.models import Collection


class Command(DeskCommand):
    help = "Check each claim in a JSON Lines file, as the pages would, and write a row for each."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", type=Path, metavar="IN")
        parser.add_argument("target", type=Path, metavar="OUT")
        parser.add_argument(
            "--collection", action="append", default=[], metavar="NAME", help="default: all open, real ones"
        )
        parser.add_argument("--search", metavar="NAME", help="send each claim to wikipedia, searxng or brave first")
        parser.add_argument(
            "--keep-in", default="", metavar="NAME", help='for the pages found; default "Found by NAME"'
        )
        parser.add_argument("--limit", type=whole_number, metavar="N", help="only the first N rows")
        parser.add_argument(
            "--with", dest="extras", type=extras, action="extend", default=[], metavar="correction,summary"
        )

    def handle(
        self, *args: Any, source: Path, target: Path, collection: list[str], limit: int | None, **options: Any
    ) -> None:
        if target.is_file() and target.samefile(source):
            raise CommandError("IN and OUT are the same file, and the claims would be overwritten.")
        collections = chosen_by_name(collection)
        if collection:
            refuse_empty(collections)
        search = outside_search(options["search"], options["keep_in"]) if options["search"] else None
        for chosen in collections:
            update_index(chosen)
        with source.open("rb") as claims:
            engine.corrector() if "correction" in options["extras"] else engine.checker()
            if "summary" in options["extras"]:
                engine.summarizer()
            with target.open("w", encoding="utf-8") as output, progress("Checking", limit, " claims") as bar:
                failed, clock = 0, time.perf_counter()
                for rows in predicting.batches(islice(read_rows(claims), limit)):
                    results = predict_rows(rows, collections, search, options["extras"])
                    started, clock = clock, time.perf_counter()
                    for row, result in zip(rows, results, strict=True):
                        print(json.dumps(result | {"seconds": (clock - started) / len(rows)}), file=output)
                        if "error" in result:
                            failed += 1
                            bar.write(f"{source}, line {row.line}: {result['error']}", sys.stderr)
                    bar.update(len(rows))
        if failed:
            raise CommandError(f'{failed:,} of {bar.n:,} rows could not be checked. Each has its cause in "error".')


def extras(text: str) -> list[str]:
    names = [name.strip().lower() for name in text.split(",") if name.strip()]
    if unknown := set(names) - set(predicting.EXTRAS):
        raise ArgumentTypeError(f"{', '.join(sorted(unknown))} is not offered; choose {', '.join(predicting.EXTRAS)}")
    return names


def predict_rows(
    rows: list[Row], collections: list[Collection], search: predicting.Search | None, extras: list[str]
) -> list[predicting.Prediction]:
    results = iter(predicting.predict([row.fields for row in rows if not row.problem], collections, search, extras))
    empty = {field: value for name in extras for field, value in predicting.EXTRAS[name].items()}
    return [
        {"id": row.fields.get("id")} | empty | (predicting.failure(row.problem) if row.problem else next(results))
        for row in rows
    ]
