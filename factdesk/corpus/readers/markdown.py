import re
from collections.abc import Iterator
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from factdesk.common.text import tidy
from factdesk.corpus.readers.dates import plain_date
from factdesk.corpus.readers.drafts import Draft, Source, Style
from factdesk.corpus.readers.sentences import Block, number_sentences, opening_heading, paragraphs, raised
from factdesk.corpus.readers.tables import row_sentence
from factdesk.corpus.readers.text import read_string

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.{0,5000}?)\n---[ \t]*$", re.DOTALL | re.MULTILINE)
MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.DOTALL | re.IGNORECASE)
SUPERSCRIPT = re.compile(r"<sup>([^<]{0,100})</sup>", re.IGNORECASE)
STRUCK_OUT = re.compile(r"<(del|s|strike)>[^<]{0,2000}</\1>", re.IGNORECASE)


def read_markdown(source: Source) -> Iterator[Draft]:
    details, body = split_front_matter(read_string(source))
    body = SUPERSCRIPT.sub(lambda found: raised(found[1]), STRUCK_OUT.sub("", body))
    lines = number_sentences(blocks(SyntaxTreeNode(PARSER.parse(body))))
    yield source.draft(
        " ".join(strings(details.get("title"))) or opening_heading(lines),
        lines,
        redirects=[tidy(alias) for alias in strings(details.get("aliases"))],
        publisher=", ".join(strings(details.get("publisher"))),
        author=", ".join(strings(details.get("author"))),
        published=plain_date(details.get("date")),
    )


def split_front_matter(text: str) -> tuple[dict[str, Any], str]:
    """Two rules with anything but a mapping between them are part of the text."""
    if match := FRONT_MATTER.match(text):
        try:
            details = yaml.load(match[1], yaml.BaseLoader)
        except (yaml.YAMLError, RecursionError):
            details = None
        if isinstance(details, dict):
            return details, text[match.end() :]
    return {}, text


def strings(value: object) -> list[str]:
    return [item for item in (value if isinstance(value, list) else [value]) if item and isinstance(item, str)]


def blocks(node: SyntaxTreeNode) -> Iterator[Block]:
    for child in node.children:
        match child.type:
            case "heading":
                yield Block(plain(child), Style.HEADING)
            case "paragraph":
                yield Block(plain(child), listed=node.type == "list_item")
            case "table":
                headers, *rows = ([plain(cell) for cell in row.children] for row in child.walk() if row.type == "tr")
                yield from (Block(row_sentence(headers, row), whole=True) for row in rows)
            case "fence" | "code_block":
                yield from paragraphs(child.content)
            case "html_block":
                yield from paragraphs(MARKUP.sub(" ", child.content))
            case _:
                yield from blocks(child)


def plain(node: SyntaxTreeNode) -> str:
    match node.type:
        case "text" | "code_inline":
            return node.content
        case "softbreak" | "hardbreak":
            return " "
        case "html_inline":
            return " " if node.content.lower().startswith("<br") else ""
        case "s":
            # Struck-out words are what the author took back.
            return ""
        case _:
            return "".join(plain(child) for child in node.children)
