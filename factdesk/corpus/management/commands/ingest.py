import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from tqdm import tqdm

from factdesk.common.commands import DeskCommand, progress
from factdesk.corpus.collections import named_or_new, refuse_demo
from factdesk.corpus.indexing import update_vectors
from factdesk.corpus.ingesting import Ingestion, files_under
from factdesk.corpus.models import Collection
from factdesk.corpus.shelves import open_shelf
from factdesk.corpus.upkeep import catch_up_soon

# Passages that a laptop embeds in about 20 seconds.
SMALL = 2000


class Command(DeskCommand):
    help = "Add files and folders to a collection, and return when they can be searched."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--collection", required=True, metavar="NAME", help="created if need be")
        parser.add_argument("--vectors", action="store_true", help="embed a large collection now, not in a worker")

    def handle(self, *args: Any, paths: list[Path], collection: str, vectors: bool, **options: Any) -> None:
        if missing := [str(path) for path in paths if not path.exists()]:
            raise CommandError(f"No such file or folder: {', '.join(missing)}")
        files = list(dict.fromkeys(files_under(paths)))
        target = named_or_new(collection)
        refuse_demo(target)
        with progress("Reading", sum(file.stat().st_size for file in files), "B") as bar:
            ingestion = Ingestion(target, lambda problem: tqdm.write(str(problem), sys.stderr), bar.update)
            for file in files:
                ingestion.add_path(file)
            ingestion.flush()
        with progress("Indexing", ingestion.changed) as bar:
            ingestion.finish(bar.update)
        self.stdout.write(f'"{target}": {ingestion.summary()}. Searchable documents: {target.document_count:,}.')
        self.embed(target, now=vectors)
        if ingestion.problems:
            sys.exit(1)

    def embed(self, collection: Collection, *, now: bool) -> None:
        waiting = open_shelf(collection).without_vectors()
        if now or waiting <= SMALL:
            with progress("Embedding", waiting) as bar:
                update_vectors(collection, on_progress=bar.update)
        else:
            catch_up_soon()
            self.stdout.write("Search by meaning follows while FactDesk runs; --vectors would do that now.")
