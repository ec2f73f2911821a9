"""Opening a collection's indexes. They are derived from PostgreSQL, and can be deleted at any time."""

from functools import lru_cache
from pathlib import Path
from typing import TypedDict

from factdesk.common.model_specs import embedder_spec
from factdesk.corpus.models import Collection, Image
from ml.retrieval import lexical
from ml.retrieval.dense import DenseIndex
from ml.retrieval.lexical import LexicalIndex
from ml.retrieval.passages import Shelf
from ml.runtime.spec import digest

OPEN_INDEXES = 64


class Coverage(TypedDict):
    """What could be searched in a collection at one moment. `vectors` is a share, from 0 to 1."""

    name: str
    is_demo: bool
    documents: int
    complete: bool
    vectors: float
    unread_images: int


def lexical_folder(collection: Collection) -> Path:
    return collection.index_folder / f"words-{lexical.FORMAT}"


def dense_folder(collection: Collection) -> Path:
    return collection.index_folder / f"vectors-{lexical.FORMAT}-{digest(embedder_spec().identity)}"


open_lexical = lru_cache(OPEN_INDEXES)(LexicalIndex)
open_dense = lru_cache(OPEN_INDEXES)(DenseIndex)


def open_shelf(collection: Collection) -> Shelf:
    """As of now. An index that is missing is an empty one, until it is rebuilt."""
    words = open_lexical(lexical_folder(collection)).refreshed()
    return Shelf(words, open_dense(dense_folder(collection)), collection.for_one_claim)


def coverage(collection: Collection, shelf: Shelf) -> Coverage:
    passages = len(shelf.lexical)
    return Coverage(
        name=collection.name,
        is_demo=collection.is_demo,
        documents=collection.document_count,
        complete=shelf.lexical.last_page() >= collection.last_version,
        vectors=1 - shelf.without_vectors() / passages if passages else 1,
        unread_images=Image.objects.current_in([collection]).filter(error="", analysis=None).count(),
    )
