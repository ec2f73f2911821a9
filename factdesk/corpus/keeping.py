"""Originals and images on the disk: a folder for each collection, and a file for each hash."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from factdesk.corpus.models import Collection
from factdesk.corpus.readers.drafts import Blob


def kept_path(collection: Collection, sha256: str) -> Path:
    return collection.files_folder / sha256


def keep(collection: Collection, blobs: Iterable[Blob]) -> None:
    """The caller holds the collection's lock. A file is on the disk before any row names it."""
    for sha256, blob in {blob.sha256: blob for blob in blobs}.items():
        path = kept_path(collection, sha256)
        if path.exists():
            continue
        path.parent.mkdir(exist_ok=True)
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
