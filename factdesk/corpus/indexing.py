"""Bringing a collection's indexes level with PostgreSQL. A lock gives each index one writer."""

import shutil
import time
from collections import defaultdict
from collections.abc import Callable, Iterator

from factdesk.common.locks import advisory_lock
from factdesk.common.model_specs import embedder_spec
from factdesk.corpus.models import Collection, Sentence, Version
from factdesk.corpus.shelves import dense_folder, lexical_folder, open_shelf
from ml.pages import Page
from ml.runtime.model import load_model

PAGES_PER_QUERY = 1000
# Work is committed this often, so that an interrupted build carries on and a long one can be searched.
PAGES_PER_COMMIT = 100_000
PASSAGES_PER_FILE = 256


def update_index(collection: Collection, on_progress: Callable[[int], object] = lambda _: None) -> None:
    with advisory_lock(f"words {collection.uid}"):
        # Read before the database is, or a version stored in between would make the index look ahead.
        done = open_shelf(collection).lexical.last_page()
        collection.refresh_from_db()
        if done > collection.last_version:
            # The database was put back to an earlier state.
            drop_indexes(collection)
            done = 0
        while done < collection.last_version:
            index = open_shelf(collection).lexical
            with index.writing() as writer:
                for pages in pages_after(collection, done):
                    for page in pages:
                        writer.replace(page)
                    done = pages[-1].id
                    on_progress(len(pages))
                    if writer.pages >= PAGES_PER_COMMIT:
                        break
                else:
                    done = collection.last_version


def pages_after(collection: Collection, version: int) -> Iterator[list[Page]]:
    versions = Version.objects.current_in(collection).order_by("pk")
    columns = ("pk", "document__name", "title", "redirects")
    while rows := list(versions.filter(pk__gt=version).values_list(*columns)[:PAGES_PER_QUERY]):
        lines = defaultdict(list)
        sentences = Sentence.objects.filter(version__in=[row[0] for row in rows]).order_by("version", "line")
        for pk, line, text in sentences.values_list("version", "line", "text"):
            lines[pk].append((line, text))
        yield [Page(pk, name, title, lines[pk], redirects) for pk, name, title, redirects in rows]
        version = rows[-1][0]


def drop_indexes(collection: Collection) -> None:
    with advisory_lock(f"words {collection.uid}"), advisory_lock(f"vectors {collection.uid}"):
        shutil.rmtree(collection.index_folder, ignore_errors=True)


def update_vectors(
    collection: Collection, seconds: float = float("inf"), on_progress: Callable[[int], object] = lambda _: None
) -> bool:
    """Whether every passage has its vector, after working for about that long at most."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with advisory_lock(f"vectors {collection.uid}"):
            shelf = open_shelf(collection)
            passages = shelf.lexical.after(shelf.dense.last_key(), PASSAGES_PER_FILE)
            if not passages:
                drop_outdated(collection)
                return True
            vectors = load_model(embedder_spec())([passage.text for passage in passages])
            shelf.dense.add([passage.key for passage in passages], vectors)
        on_progress(len(passages))
    return False


def drop_outdated(collection: Collection) -> None:
    """Indexes of another format or another model."""
    for folder in set(collection.index_folder.glob("*")) - {lexical_folder(collection), dense_folder(collection)}:
        shutil.rmtree(folder, ignore_errors=True)
