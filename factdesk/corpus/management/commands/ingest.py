import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from tqdm import tqdm

from factdesk.common.commands import DeskCommand, progress
from factdesk.corpus.collections import named_or_new, refuse_demo
from factdesk.corpus.images.reading import image_problems, read_images
from factdesk.corpus.indexing import update_vectors
from factdesk.corpus.ingesting import Ingestion, files_under
from factdesk.corpus.models import Collection, Image
from factdesk.corpus.shelves import open_shelf
from factdesk.corpus.upkeep import catch_up_soon

# Passages that a laptop embeds in about 20 seconds.
SMALL = 2000
# About two minutes' work.
FEW_IMAGES = 100


class Command(DeskCommand):
    help = "Add files and folders to a collection, and return when they can be searched."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--collection", required=True, metavar="NAME", help="created if need be")
        parser.add_argument("--vectors", action="store_true", help="embed a large collection now, not in a worker")
        parser.add_argument("--images", action="store_true", help="read many images now, not in a worker")

    def handle(
        self, *args: Any, paths: list[Path], collection: str, vectors: bool, images: bool, **options: Any
    ) -> None:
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
        unread = self.read_images(target, now=images)
        if ingestion.problems or unread:
            sys.exit(1)

    def embed(self, collection: Collection, *, now: bool) -> None:
        waiting = open_shelf(collection).without_vectors()
        if now or waiting <= SMALL:
            with progress("Embedding", waiting) as bar:
                update_vectors(collection, on_progress=bar.update)
        else:
            catch_up_soon()
            self.stdout.write("Search by meaning follows while FactDesk runs; --vectors would do that now.")

    def read_images(self, collection: Collection, *, now: bool) -> bool:
        """Whether any could not be read."""
        waiting = list(Image.objects.current_in([collection]).waiting().values_list("pk", flat=True))
        if not waiting:
            return False
        if not now and len(waiting) > FEW_IMAGES:
            catch_up_soon()
            self.stdout.write(f"{len(waiting):,} images are read while FactDesk runs; --images would do that now.")
            return False
        images = Image.objects.filter(pk__range=(waiting[0], waiting[-1])).current_in([collection])
        with progress("Reading images", len(waiting)) as bar:
            read_images(images, on_progress=bar.update)
        self.embed(collection, now=now)
        problems = image_problems(images.filter(pk__in=waiting))
        for problem in problems:
            self.stderr.write(str(problem))
        self.stdout.write(f"Images read: {len(waiting) - len(problems):,}.")
        return bool(problems)
