"""From open files to searchable documents. The command, uploads and the demo all come through here."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from factdesk.accounts.models import User
from factdesk.corpus.indexing import update_index
from factdesk.corpus.models import Collection
from factdesk.corpus.readers.drafts import Draft, Problem, Source, fingerprint
from factdesk.corpus.readers.files import is_litter, read_file
from factdesk.corpus.storing import Outcome, store

BATCH_SENTENCES = 5000


@dataclass
class Ingestion:
    """`on_progress` is told how many more bytes have been read."""

    collection: Collection
    on_problem: Callable[[Problem], None]
    on_progress: Callable[[int], object] = lambda _: None
    by: User | None = None
    tally: Counter[Outcome] = field(default_factory=Counter)
    problems: int = 0
    waiting: list[Draft] = field(default_factory=list)
    waiting_sentences: int = 0
    seen: set[int] = field(default_factory=set)

    def add_path(self, path: Path) -> None:
        try:
            stream = path.open("rb")
        except OSError as error:
            self.report(Problem(str(path), f"it cannot be opened ({error.strerror})"))
            return
        with stream:
            self.add(Source(stream, path.name, str(path), fingerprint(["file", str(path.resolve())])))

    def add(self, source: Source) -> None:
        position = 0
        for item in read_file(source):
            if isinstance(item, Problem):
                self.report(item)
            elif hash(item.origin) in self.seen:
                # Keeping both would add two versions each time the file was read.
                self.report(Problem(item.where, f'"{item.name}" came earlier in this import, and the first is kept'))
            else:
                self.seen.add(hash(item.origin))
                self.waiting.append(item)
                self.waiting_sentences += len(item.lines)
            if self.waiting_sentences >= BATCH_SENTENCES:
                self.flush()
                reached = max(position, source.stream.tell())
                self.on_progress(reached - position)
                position = reached
        self.on_progress(source.stream.seek(0, os.SEEK_END) - position)

    def report(self, problem: Problem) -> None:
        self.problems += 1
        self.on_problem(problem)

    def flush(self) -> None:
        if self.waiting:
            self.tally += store(self.collection, self.waiting, self.by)
        self.waiting, self.waiting_sentences = [], 0

    def finish(self, on_indexed: Callable[[int], object] = lambda _: None) -> None:
        """Returns when all that was read can be searched."""
        self.flush()
        update_index(self.collection, on_indexed)

    def summary(self) -> str:
        parts = [f"{self.tally[outcome]:,} {outcome}" for outcome in Outcome if self.tally[outcome]]
        refused = [f"{self.problems:,} refused"] if self.problems else []
        return ", ".join(parts + refused) or "no documents found"


def files_under(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            yield from sorted(p for p in path.rglob("*") if p.is_file() and not is_litter(p.relative_to(path)))
        else:
            yield path
