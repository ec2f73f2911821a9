"""Choosing a reader by a file's name, looking inside gzip and zip on the way."""

import gzip
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import PurePath

from factdesk.corpus.readers.drafts import Draft, Problem, Source, Unreadable, fingerprint
from factdesk.corpus.readers.markdown import read_markdown
from factdesk.corpus.readers.text import read_text
from factdesk.corpus.readers.wiki_pages import read_wiki_pages

Reader = Callable[[Source], Iterator[Draft | Problem]]
DAMAGED = (gzip.BadGzipFile, zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError)


def read_file(source: Source) -> Iterator[Draft | Problem]:
    """What was read before a fault is kept, and the fault becomes a problem."""
    suffix = PurePath(source.name).suffix.lower()
    try:
        if suffix not in READERS:
            raise Unreadable(f"FactDesk does not read this kind of file. It reads {', '.join(READERS)}")
        yield from READERS[suffix](source)
    except Unreadable as error:
        yield Problem(source.label, str(error))
    except DAMAGED as error:
        yield Problem(source.label, f"it is damaged, cut short, or not really a {suffix} file ({error})")


def read_gzip(source: Source) -> Iterator[Draft | Problem]:
    with gzip.open(source.stream) as inner:
        yield from read_file(replace(source, stream=inner, name=PurePath(source.name).stem))  # type: ignore[arg-type]


def read_zip(source: Source) -> Iterator[Draft | Problem]:
    with zipfile.ZipFile(source.stream) as archive:
        for member in archive.infolist():
            path = PurePath(member.filename)
            label = f"{source.label}/{path}"
            if member.is_dir() or is_litter(path):
                continue
            if member.flag_bits & 1:
                yield Problem(label, "it is encrypted; remove the password first")
            elif ".zip" in path.name.lower():
                yield Problem(label, "it is an archive inside an archive; unpack it first")
            else:
                with archive.open(member) as inner:
                    yield from read_file(Source(inner, path.name, label, fingerprint([source.origin.hex, str(path)])))


def is_litter(path: PurePath) -> bool:
    """What operating systems and editors leave beside a person's files."""
    return any(
        part.startswith((".", "~$")) or part.lower() in {"__macosx", "thumbs.db", "desktop.ini"} for part in path.parts
    )


READERS: dict[str, Reader] = {
    ".txt": read_text,
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".jsonl": read_wiki_pages,
    ".gz": read_gzip,
    ".zip": read_zip,
}
