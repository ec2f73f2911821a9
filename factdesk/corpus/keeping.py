"""Originals and images on the disk: a folder for each collection, and a file for each hash."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from factdesk.corpus.models import Collection
from factdesk.corpus.readers.drafts import Blob

# Files that hold many documents.
DUMPS = "dumps"


def kept_path(collection: Collection, sha256: str) -> Path:
    dump = collection.files_folder / DUMPS / sha256
    return dump if dump.is_file() else collection.files_folder / sha256


def discard(collection: Collection, hashes: Iterable[str]) -> None:
    """If one is a dump, or was not kept, every dump goes: any of them may hold the same page again."""
    for sha256 in hashes:
        own = collection.files_folder / sha256
        if own.is_file():
            own.unlink()
        else:
            shutil.rmtree(collection.files_folder / DUMPS, ignore_errors=True)


def keep(collection: Collection, blobs: Iterable[Blob]) -> None:
    """The caller holds the collection's lock. A file is on the disk before any row names it."""
    for sha256, blob in {blob.sha256: blob for blob in blobs}.items():
        path = collection.files_folder / ("" if isinstance(blob.content, bytes) else DUMPS) / sha256
        if path.exists():
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name("draft")
        with draft.open("wb") as target:
            if isinstance(blob.content, bytes):
                target.write(blob.content)
            else:
                with blob.content.open("rb") as source:
                    shutil.copyfileobj(source, target)
            target.flush()
            os.fsync(target.fileno())
        draft.rename(path)
