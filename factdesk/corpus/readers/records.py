"""JSON Lines, a document a row: FEVER's wiki-pages, or any records that have a text."""

from collections.abc import Iterator
from typing import Any

from factdesk.common.json_lines import read_rows
from factdesk.common.text import tidy
from factdesk.corpus.readers.dates import plain_date
from factdesk.corpus.readers.drafts import MAX_TITLE, Draft, Problem, Source, fingerprint
from factdesk.corpus.readers.sentences import number_sentences, paragraphs
from factdesk.corpus.readers.wiki_pages import read_wiki_page


def read_records(source: Source) -> Iterator[Draft | Problem]:
    for line, fields, problem in read_rows(source.stream):
        where = f"{source.label}, line {line}"
        if problem:
            yield Problem(where, problem)
        elif "lines" in fields:
            yield from read_wiki_page(fields, where, source)
        else:
            yield read_record({name.strip().lower(): value for name, value in fields.items()}, where, source)


def read_record(fields: dict[str, Any], where: str, source: Source) -> Draft | Problem:
    def first(*names: str) -> str:
        return next((str(fields[name]) for name in names if isinstance(fields.get(name), str | int)), "")

    lines = number_sentences(paragraphs(first("text", "body", "content")))
    if not lines:
        return Problem(where, 'it has no "text", nor the "lines" of a FEVER page')
    date = first("date", "published")
    if date and not plain_date(date):
        return Problem(where, f'the date "{date[:40]}" could be read two ways, or not at all; write it like 2024-02-01')
    title, key = tidy(first("title", "headline"))[:MAX_TITLE], tidy(first("id", "url"))[:MAX_TITLE]
    return Draft(
        # Ids are unique only within their file. Without one, a record is known by what it says.
        fingerprint([source.origin.hex, key or [title, lines]]),
        key or title or tidy(source.name),
        title or key or tidy(source.name),
        lines,
        where,
        publisher=first("publisher", "source"),
        author=first("author"),
        published=plain_date(date),
        url=first("url"),
        original=source.container,
    )
