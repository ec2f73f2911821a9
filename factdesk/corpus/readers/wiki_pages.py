"""FEVER's wiki-pages: rows of `id`, `text` and `lines`."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from factdesk.common.text import UNPRINTABLE, tidy
from factdesk.corpus.readers.drafts import Draft, Line, Problem, Source, fingerprint
from factdesk.corpus.readers.fever_text import plain_sentence, plain_title

NUMBERED_ROW = re.compile(r"(?:\A|\n)([0-9]{1,9})(?:\t|\r?(?=\n|\Z))")
MAX_ID = 500


def read_wiki_page(fields: dict[str, Any], where: str, source: Source) -> Iterator[Draft | Problem]:
    if problem := fault(fields):
        yield Problem(where, problem)
    # Real dumps hold empty pages and an all-empty record, which are no one's mistake.
    elif lines := parse_lines(fields["lines"]):
        name = unicodedata.normalize("NFC", UNPRINTABLE.sub("", fields["id"]))
        title = tidy(plain_title(name))
        redirects = [tidy(plain_title(redirect)) for redirect in fields.get("redirects") or []]
        yield Draft(fingerprint(["page", name]), name, title, lines, where, redirects, original=source.container)


def fault(fields: dict[str, Any]) -> str:
    for name in ("id", "lines"):
        if not isinstance(fields.get(name), str):
            return f'"{name}" is missing, or is not text'
    redirects = fields.get("redirects") or []
    if not (isinstance(redirects, list) and all(isinstance(redirect, str) for redirect in redirects)):
        return '"redirects" is not a list of titles'
    if fields["lines"].strip() and not NUMBERED_ROW.match(fields["lines"].lstrip("\r\n")):
        return '"lines" does not start with a sentence number and a tab'
    if fields["lines"].strip() and not 0 < len(tidy(fields["id"])) <= len(fields["id"]) <= MAX_ID:
        return f'"id" is empty, or longer than {MAX_ID} characters'
    return ""


def parse_lines(text: str) -> list[Line]:
    """Numbers only ever rise, so a row that does not is the rest of a sentence after a stray newline."""
    _, *parts = NUMBERED_ROW.split(text)
    rows: dict[int, list[str]] = {}
    last = -1
    for number, content in zip(parts[::2], parts[1::2], strict=True):
        if int(number) > last:
            last = int(number)
            rows[last] = [content]
        else:
            rows[last] += [number, content]
    lines = []
    for line, pieces in rows.items():
        sentence, *cells = " ".join(pieces).split("\t")
        links = [(tidy(plain_sentence(a)), tidy(plain_title(b))) for a, b in zip(cells[::2], cells[1::2], strict=False)]
        if sentence := plain_sentence(tidy(sentence)).strip():
            lines.append(Line(line, sentence, links=links))
    return lines
