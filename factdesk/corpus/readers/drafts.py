"""What readers take and give."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePath
from typing import IO, NamedTuple
from uuid import UUID

from factdesk.common.text import tidy

MAX_TITLE = 300


def fingerprint(value: object) -> UUID:
    return UUID(bytes=hashlib.sha256(json.dumps(value).encode()).digest()[:16])


class Style(StrEnum):
    RUNS_ON = ""
    OPENS_PARAGRAPH = "paragraph"
    HEADING = "heading"


class Line(NamedTuple):
    """One sentence. `links` are pairs of link text and the title that it leads to."""

    number: int
    text: str
    style: Style = Style.RUNS_ON
    links: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class Draft:
    """A document that has been read and not yet stored.

    A later draft with the same `origin` is a new version of it. `name` is how files cite it.
    """

    origin: UUID
    name: str
    title: str
    lines: Sequence[Line]
    where: str
    redirects: Sequence[str] = ()


class Problem(NamedTuple):
    where: str
    cause: str

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}"


class Unreadable(Exception):
    """The whole file is refused. The message names the cause."""


@dataclass(frozen=True)
class Source:
    """An open file. `label` names it in messages; `origin` is the same when the same file comes again."""

    stream: IO[bytes]
    name: str
    label: str
    origin: UUID

    def draft(self, title: str, lines: Sequence[Line], redirects: Sequence[str] = ()) -> Draft:
        """For a file that is one document."""
        if not lines:
            raise Unreadable("it has no text")
        title = (title or tidy(PurePath(self.name).stem.replace("_", " ")))[:MAX_TITLE]
        return Draft(self.origin, tidy(self.name)[:MAX_TITLE], title, lines, self.label, redirects)
