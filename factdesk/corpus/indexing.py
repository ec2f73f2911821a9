"""Bringing a collection's indexes level with PostgreSQL. A lock gives each index one writer."""

import shutil
import time
from collections import defaultdict
from collections.abc import Callable

from django.db import transaction
from django.db.models import QuerySet

from factdesk.common.locks import advisory_lock
from factdesk.common.model_specs import embedder_spec
from factdesk.corpus.models import Collection, Sentence, Version
from factdesk.corpus.readers.drafts import Style
from factdesk.corpus.shelves import dense_folder, lexical_folder, open_shelf
from ml.pages import Links, Page
from ml.retrieval.lexical import LexicalIndex
from ml.runtime.model import load_model

PAGES_PER_QUERY = 1000
# Work is committed this often, so that an interrupted build carries on and a long one can be searched.
PAGES_PER_COMMIT = 100_000
PASSAGES_PER_FILE = 256


def update_index(collection: Collection, on_progress: Callable[[int], object] = lambda _: None) -> None:
    with advisory_lock(f"words {collection.uid}"):
        index = open_shelf(collection).lexical
        collection.refresh_from_db()
        # An index is ahead when the database was put back to an earlier state.
        if collection.needs_rebuilding or index.last_page() > collection.last_version:
            with transaction.atomic():
                Collection.objects.filter(pk=collection.pk).update(needs_rebuilding=False)
                drop_indexes(collection)
        refresh_changed(collection, index.refreshed())
        while index.last_page() < collection.last_version:
            add_new(collection, index, on_progress)


def refresh_if_idle(collection: Collection) -> bool:
    with advisory_lock(f"words {collection.uid}", wait=False) as held:
        if held:
            refresh_changed(collection, open_shelf(collection).lexical)
    return held


def refresh_changed(collection: Collection, index: LexicalIndex) -> None:
    """Deletions, new dates and new redirects."""
    marked = collection.documents.filter(needs_indexing=True)
    while batch := list(marked.values_list("pk", flat=True)[:PAGES_PER_QUERY]):
        # The index commits first. Until the marks do too, the rows are locked against another change.
        with transaction.atomic():
            marked.filter(pk__in=batch).update(needs_indexing=False)
            deleted = list(collection.documents.filter(pk__in=batch, deleted=True).values_list("name", flat=True))
            indexed = Version.objects.current_in(collection).filter(document__in=batch, pk__lte=index.last_page())
            pages = pages_of(collection, indexed)
            if deleted or pages:
                with index.writing() as writer:
                    for name in deleted:
                        writer.remove(name)
                    for page in pages:
                        writer.replace(page)


def add_new(collection: Collection, index: LexicalIndex, on_progress: Callable[[int], object]) -> None:
    versions = Version.objects.current_in(collection).filter(pk__lte=collection.last_version).order_by("pk")
    with index.writing() as writer:
        for _ in range(PAGES_PER_COMMIT // PAGES_PER_QUERY):
            pages = pages_of(collection, versions.filter(pk__gt=writer.last_page)[:PAGES_PER_QUERY])
            for page in pages:
                writer.replace(page)
            on_progress(len(pages))
            if len(pages) < PAGES_PER_QUERY:
                writer.last_page = collection.last_version
                return


def pages_of(collection: Collection, versions: QuerySet[Version]) -> list[Page]:
    rows = list(versions.values_list("pk", "document__name", "title", "redirects", "published"))
    lines, aliases, headings = defaultdict(list), defaultdict(list), defaultdict(set)
    links = defaultdict[int, dict[int, Links]](dict)
    sentences = Sentence.objects.filter(version__in=[row[0] for row in rows]).order_by("version", "line")
    for pk, line, text, style, linked in sentences.values_list("version", "line", "text", "style", "links"):
        lines[pk].append((line, text))
        if linked:
            links[pk][line] = linked
        if style == Style.HEADING:
            headings[pk].add(line)
    for target, alias in collection.redirects.filter(target__in=[row[1] for row in rows]).values_list(
        "target", "title"
    ):
        aliases[target].append(alias)
    return [
        Page(pk, name, title, lines[pk], own + aliases[name], day, headings[pk], links[pk])
        for pk, name, title, own, day in rows
    ]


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


def index_additions(collection: Collection, version: int, first_line: int) -> None:
    """Sentences that were read from an image, after later documents may have had their vectors made."""
    update_index(collection)
    with advisory_lock(f"vectors {collection.uid}"):
        dense = open_shelf(collection).dense
        pages = pages_of(collection, Version.objects.current_in(collection).filter(pk=version))
        passed = [passage for page in pages for passage in page.passages() if passage.key <= dense.last_key()]
        if late := [passage for passage in passed if passage.sentences[-1].line >= first_line]:
            dense.add_late([passage.key for passage in late], load_model(embedder_spec())([p.text for p in late]))


def drop_outdated(collection: Collection) -> None:
    """Indexes of another format or another model."""
    for folder in set(collection.index_folder.glob("*")) - {lexical_folder(collection), dense_folder(collection)}:
        shutil.rmtree(folder, ignore_errors=True)
