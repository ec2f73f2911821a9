"""What readers take and give."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cached_property
from pathlib import Path, PurePath
from typing import IO, Any, NamedTuple
from uuid import UUID

from factdesk.common.text import tidy

MAX_TITLE = 300
MB = 2**20


def fingerprint(value: object) -> UUID:
    return UUID(bytes=hashlib.sha256(json.dumps(value).encode()).digest()[:16])


class Style(StrEnum):
    RUNS_ON = ""
    OPENS_PARAGRAPH = "paragraph"
    HEADING = "heading"


class Line(NamedTuple):
    """One sentence. `place` is its page, row or time; `links` pair link text with the title that it leads to."""

    number: int
    text: str
    style: Style = Style.RUNS_ON
    place: str = ""
    links: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class Blob:
    """A file to keep. A dump that holds many documents stays on the disk until then."""

    name: str
    content: bytes | Path

    @cached_property
    def sha256(self) -> str:
        if isinstance(self.content, bytes):
            return hashlib.sha256(self.content).hexdigest()
        with self.content.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()


class Picture(NamedTuple):
    blob: Blob
    caption: str
    place: str = ""
    nearby: str = ""
    frame: int = 0
    is_whole: bool = False
    is_claim: bool = False


@dataclass(frozen=True)
class Draft:
    """A document that has been read and not yet stored.

    A later draft with the same `origin` is a new version of it. `name` is how files cite it, and
    `where` is how messages do. `remote_pictures` are addresses, which a reader never fetches,
    with their captions and nearby text.
    """

    origin: UUID
    name: str
    title: str
    lines: Sequence[Line]
    where: str
    redirects: Sequence[str] = ()
    publisher: str = ""
    author: str = ""
    published: date | None = None
    url: str = ""
    original: Blob | None = None
    pictures: Sequence[Picture] = ()
    remote_pictures: Sequence[tuple[str, str, str]] = ()

    def bytes_held(self) -> int:
        blobs = {self.original, *(picture.blob for picture in self.pictures)}
        return sum(len(blob.content) for blob in blobs if blob and isinstance(blob.content, bytes))


class Alias(NamedTuple):
    """Another title for the document with this name, which may come before it, after it or never."""

    title: str
    target: str


class Problem(NamedTuple):
    where: str
    cause: str

    def __str__(self) -> str:
        return tidy(f"{self.where}: {self.cause}")


Item = Draft | Alias | Problem


class Unreadable(Exception):
    """The whole file is refused. The message names the cause."""


@dataclass
class Source:
    """An open file. `label` names it in messages; `origin` is the same when the same file comes again.

    `container` is the file as it arrived, and `charset` what a web server said of it.
    A slow reader tells `report` what share of its work is done.
    """

    stream: IO[bytes]
    name: str
    label: str
    origin: UUID
    container: Blob | None = None
    url: str = ""
    charset: str = ""
    report: Callable[[float], None] = lambda _: None
    data: bytes = b""

    def read(self, limit: int) -> bytes:
        """For a file that is one document, and is kept as its original."""
        self.data = self.stream.read(limit + 1)
        if len(self.data) > limit:
            raise Unreadable(f"it is larger than the limit of {limit // MB} MB for this kind of file")
        if not self.data:
            raise Unreadable("it is empty")
        return self.data

    def draft(self, title: str, lines: Sequence[Line], **details: Any) -> Draft:
        if not (lines or details.get("pictures")):
            raise Unreadable("it has no text")
        name = tidy(self.name)[-MAX_TITLE:]
        title = (tidy(title) or PurePath(name).stem.replace("_", " "))[:MAX_TITLE]
        original = Blob(name, self.data)
        return Draft(self.origin, name, title, lines, self.label, url=self.url, original=original, **details)
