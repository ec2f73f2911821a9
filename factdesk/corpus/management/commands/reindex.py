from argparse import ArgumentParser
from typing import Any

from factdesk.common.commands import DeskCommand, progress
from factdesk.corpus.indexing import drop_indexes, update_index
from factdesk.corpus.models import Collection, Image
from factdesk.corpus.upkeep import catch_up_soon


class Command(DeskCommand):
    help = "Rebuild a collection's search indexes from the database, and try its unread images again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--collection", required=True, metavar="NAME")

    def handle(self, *args: Any, collection: str, **options: Any) -> None:
        target = Collection.objects.named(collection)
        drop_indexes(target)
        with progress("Indexing", target.document_count) as bar:
            update_index(target, bar.update)
        Image.objects.current_in([target]).exclude(error="").update(error="", attempts=0)
        catch_up_soon()
        self.stdout.write(f'"{target}" can be searched. Its vectors follow while FactDesk runs.')
