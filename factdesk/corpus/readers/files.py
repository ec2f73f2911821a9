"""Choosing a reader by a file's name, looking inside archives on the way."""

import bz2
import csv
import gzip
import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePath
from pkgutil import resolve_name
from typing import TypeVar
from uuid import UUID

from factdesk.corpus.readers.drafts import Item, Problem, Source, Unreadable, fingerprint
from factdesk.corpus.readers.unpacking import Guarded, refuse_bomb

T = TypeVar("T")

IMAGES = [".jpg", ".jpeg", ".jfif", ".png", ".webp", ".gif", ".tif", ".tiff"]
# By name, so that a process imports a format's libraries only when it meets such a file.
READERS = {
    ".pdf": "pdf.reader:read_pdf",
    ".docx": "word:read_docx",
    ".html": "html:read_html",
    ".htm": "html:read_html",
    ".txt": "text:read_text",
    ".md": "markdown:read_markdown",
    ".markdown": "markdown:read_markdown",
    ".srt": "subtitles:read_subtitles",
    ".vtt": "subtitles:read_subtitles",
    ".csv": "delimited:read_csv",
    ".tsv": "delimited:read_csv",
    ".xlsx": "xlsx:read_xlsx",
    ".jsonl": "records:read_records",
    ".ndjson": "records:read_records",
    ".xml": "wiki.dump:read_dump",
    **dict.fromkeys(IMAGES, "image:read_image"),
    ".gz": "files:read_compressed",
    ".bz2": "files:read_compressed",
    ".zip": "files:read_zip",
}
ARCHIVES = {".gz", ".bz2", ".zip"}
MANY_DOCUMENTS = {".jsonl", ".ndjson", ".xml", *ARCHIVES}
# How the parsers say that a file is not what it should be. XML errors are SyntaxErrors.
DAMAGED = (
    *(OSError, EOFError, zipfile.BadZipFile, zlib.error, csv.Error, SyntaxError),
    *(ValueError, LookupError, TypeError, AttributeError, NotImplementedError, RecursionError),
)


def suffix_of(name: str) -> str:
    # Wikipedia's split dumps end in .xml-p1p41242.bz2.
    return PurePath(name).suffix.lower().partition("-")[0]


def read_file(source: Source) -> Iterator[Item]:
    suffix = suffix_of(source.name)
    if suffix not in READERS:
        yield Problem(source.label, f"FactDesk does not read this kind of file. It reads {', '.join(READERS)}")
        return
    yield from guarded(resolve_name(f"{__package__}.{READERS[suffix]}")(source), source)


def guarded(items: Iterable[T], source: Source) -> Iterator[T | Problem]:
    """What was read before a fault is kept, and the fault becomes a problem."""
    suffix = suffix_of(source.name)
    try:
        yield from items
    except Unreadable as error:
        yield Problem(source.label, str(error))
    except DAMAGED as error:
        yield Problem(source.label, f"it is damaged, cut short, or not really a {suffix} file ({str(error)[:150]})")


def read_compressed(source: Source) -> Iterator[Item]:
    name = PurePath(source.name).stem
    if suffix_of(name) in ARCHIVES:
        raise Unreadable("it is an archive inside an archive; unpack it first")
    with gzip.open(source.stream) if suffix_of(source.name) == ".gz" else bz2.open(source.stream) as inner:
        stream = io.BufferedReader(Guarded(inner, source.stream))
        yield from read_file(replace(source, stream=stream, name=name))


def read_zip(source: Source) -> Iterator[Item]:
    with zipfile.ZipFile(source.stream) as archive:
        members = [m for m in archive.infolist() if not (m.is_dir() or is_litter(PurePath(m.filename)))]
        refuse_bomb(sum(member.file_size for member in members), source.stream.seek(0, io.SEEK_END))
        for member in members:
            path = PurePath(member.filename)
            label = f"{source.label}/{path}"
            if member.flag_bits & 1:
                yield Problem(label, "it is encrypted; remove the password first")
            elif suffix_of(path.name) == ".zip":
                yield Problem(label, "it is an archive inside an archive; unpack it first")
            else:
                yield from read_member(archive, member, label, fingerprint([source.origin.hex, str(path)]))


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, label: str, origin: UUID) -> Iterator[Item]:
    try:
        inner = archive.open(member)
    except DAMAGED as error:
        yield Problem(label, f"it is damaged, or packed in an unknown way ({error})")
        return
    # The archive is nobody's original: it would keep a member readable after that member was purged.
    with inner:
        yield from read_file(Source(inner, PurePath(member.filename).name, label, origin))


def is_litter(path: PurePath) -> bool:
    """What operating systems and editors leave beside a person's files."""
    return any(
        part.startswith((".", "~$")) or part.lower() in {"__macosx", "thumbs.db", "desktop.ini"} for part in path.parts
    )
