"""A collection's passage vectors in FAISS, as a few files that never change once written.

Each file is named for the range of passage keys that it covers. Adding writes a new file and folds
in only files of about its own size, so adding one document costs little however large the rest is.
"""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np


class Segment(NamedTuple):
    after: int
    last: int
    path: Path


class DenseIndex:
    """Any number of processes may read. The caller sees to it that only one writes."""

    def __init__(self, folder: Path, *, is_late: bool = False) -> None:
        self.folder = folder
        self.late = None if is_late else DenseIndex(folder / "late", is_late=True)
        self.loaded: dict[Path, Any] = {}

    def segments(self) -> list[Segment]:
        """The files in force. One that a merged file covers is left over from a crash, and is skipped."""
        found = []
        for path in self.folder.glob("*.faiss"):
            after, last = path.stem.split("-")
            found.append(Segment(int(after), int(last), path))
        chain: list[Segment] = []
        for segment in sorted(found, key=lambda s: (s.after, -s.last)):
            if segment.after == (chain[-1].last if chain else 0):
                chain.append(segment)
        return chain

    def last_key(self) -> int:
        return max((segment.last for segment in self.segments()), default=0)

    def add_late(self, keys: list[int], vectors: np.ndarray) -> None:
        """For keys that are already passed. Their files are named by count."""
        assert self.late
        self.late.add(keys, vectors, self.late.last_key() + len(keys))

    def add(self, keys: list[int], vectors: np.ndarray, until: int = 0) -> None:
        """Keys ascend, and start above `last_key`."""
        # Imported late: web processes ask how far the vectors have got, and never search them.
        import faiss

        self.folder.mkdir(parents=True, exist_ok=True)
        index = faiss.index_factory(vectors.shape[1], "IDMap,SQfp16", faiss.METRIC_INNER_PRODUCT)
        index.add_with_ids(vectors, np.array(keys, np.int64))
        segments, after = self.segments(), self.last_key()
        while segments and segments[-1].path.stat().st_size <= 2 * index.ntotal * index.d * 2:
            after, _, path = segments.pop()
            earlier = faiss.read_index(str(path))
            earlier.merge_from(index)
            index = earlier
        draft, final = self.folder / "draft", self.folder / f"{after}-{until or keys[-1]}.faiss"
        faiss.write_index(index, str(draft))
        draft.rename(final)
        for path in set(self.folder.glob("*.faiss")) - {final, *(segment.path for segment in segments)}:
            path.unlink()

    def search(self, vector: np.ndarray, limit: int) -> list[tuple[float, int]]:
        """Cosine similarities and passage keys, best first."""
        self.refresh()
        hits = self.late.search(vector, limit) if self.late else []
        for index in self.loaded.values():
            similarities, keys = index.search(vector[None], min(limit, index.ntotal))
            hits += zip(similarities[0].tolist(), keys[0].tolist(), strict=True)
        return sorted(hits, reverse=True)[:limit]

    def refresh(self) -> None:
        try:
            self.loaded = {s.path: self.loaded.get(s.path) or read(s.path) for s in self.segments()}
        except FileNotFoundError:
            # The writer merged that file away between the listing and the reading.
            self.refresh()


def read(path: Path) -> Any:
    import faiss

    return faiss.deserialize_index(np.fromfile(path, np.uint8))
