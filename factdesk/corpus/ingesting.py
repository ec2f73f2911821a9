"""From what readers give to searchable documents. Commands, uploads, fetches and the demo all come through here."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from uuid import UUID

from factdesk.accounts.models import User
from factdesk.common.bulk import analyse
from factdesk.corpus.indexing import update_index
from factdesk.corpus.models import Collection, Document, Image, Sentence, Version
from factdesk.corpus.models.image import ImageQuerySet
from factdesk.corpus.readers.drafts import MB, Alias, Blob, Draft, Item, Problem, Source, fingerprint
from factdesk.corpus.readers.files import is_litter, read_file
from factdesk.corpus.storing import Outcome, store, store_aliases

# A batch is stored when it reaches either size.
BATCH_ROWS = 5000
BATCH_BYTES = 50 * MB
MANY = 1000
# A larger dump is read where it lies, and not copied.
MAX_KEPT = 500 * MB
# Someone is waiting, so the rest is left to the bulk worker.
EMBEDDING_SECONDS = 1


class Cancelled(Exception):
    pass


@dataclass
class Ingestion:
    """`on_progress` is told how many more bytes have been dealt with."""

    collection: Collection
    on_problem: Callable[[Problem], None]
    on_progress: Callable[[int], object] = lambda _: None
    by: User | None = None
    tally: Counter[Outcome] = field(default_factory=Counter)
    problems: int = 0
    drafts: list[Draft] = field(default_factory=list)
    aliases: list[Alias] = field(default_factory=list)
    fullness: float = 0
    seen: set[int] = field(default_factory=set)
    illustrated: list[UUID] = field(default_factory=list)
    has_text: bool = False

    def add_path(self, path: Path, name: str = "", origin: UUID | None = None) -> None:
        """`name` and `origin` are for an upload, whose path says nothing."""
        try:
            stream = path.open("rb")
        except OSError as error:
            self.add(Problem(name or str(path), f"it cannot be opened ({error.strerror})"))
            return
        size, done = os.fstat(stream.fileno()).st_size, 0

        def reach(position: float) -> None:
            nonlocal done
            if int(position) > done:
                self.on_progress(int(position) - done)
                done = int(position)

        source = Source(
            stream,
            name or path.name,
            name or str(path),
            origin or fingerprint(["file", str(path.resolve())]),
            container=Blob(name or path.name, path) if size <= MAX_KEPT else None,
            report=lambda share: reach(share * size),
        )
        with stream:
            for item in read_file(source):
                self.add(item)
                reach(stream.tell())
        reach(size)

    def add(self, item: Item) -> None:
        if isinstance(item, Problem):
            self.problems += 1
            self.on_problem(item)
        elif isinstance(item, Alias):
            self.aliases.append(item)
            self.fullness += 1 / BATCH_ROWS
        elif hash(item.origin) in self.seen:
            # Keeping both would add two versions each time the file was read.
            self.add(Problem(item.where, f'"{item.name}" came earlier in this import, and the first is kept'))
        else:
            self.seen.add(hash(item.origin))
            self.drafts.append(item)
            self.has_text |= bool(item.lines)
            if item.pictures:
                self.illustrated.append(item.origin)
            self.fullness += len(item.lines) / BATCH_ROWS + item.bytes_held() / BATCH_BYTES
        if self.fullness >= 1:
            self.flush()

    def flush(self) -> None:
        if self.drafts:
            self.tally += store(self.collection, self.drafts, self.by)
        if self.aliases:
            store_aliases(self.collection, self.aliases)
        self.drafts, self.aliases, self.fullness = [], [], 0

    def finish(self, on_indexed: Callable[[int], object] = lambda _: None) -> None:
        """Returns when all the text can be searched. Images are read afterwards."""
        self.flush()
        if self.changed >= MANY:
            analyse(Document, Version, Sentence)
        update_index(self.collection, on_indexed)

    def images(self) -> ImageQuerySet:
        return Image.objects.current_in([self.collection]).filter(version__document__origin__in=self.illustrated)

    @property
    def changed(self) -> int:
        return self.tally[Outcome.ADDED] + self.tally[Outcome.UPDATED]

    def summary(self) -> str:
        parts = [f"{self.tally[outcome]:,} {outcome}" for outcome in Outcome if self.tally[outcome]]
        refused = [f"{self.problems:,} could not be read"] if self.problems else []
        return ", ".join(parts + refused) or "nothing was found"


def files_under(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            yield from sorted(p for p in path.rglob("*") if p.is_file() and not is_litter(p.relative_to(path)))
        else:
            yield path
