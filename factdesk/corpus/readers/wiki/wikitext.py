"""Wikitext as sentences. The parser's own `strip_code` drops figures held in templates, and leaks footnotes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import mwparserfromhell
from mwparserfromhell import nodes

from factdesk.common.text import tidy
from factdesk.corpus.readers.drafts import Line, Style
from factdesk.corpus.readers.fever_text import without_leftovers
from factdesk.corpus.readers.sentences import Block, number_sentences, raised
from factdesk.corpus.readers.tables import Cell, span, table_blocks
from factdesk.corpus.readers.wiki.templates import TEMPLATES

# Cut out before parsing, because footnotes are a third of a typical article.
NOTES = re.compile(r"<!--.*?(?:-->|\Z)|<ref\b[^<>]*/>|<ref\b[^<>]*>(?:[^<]|<(?!/?ref\b))*+</ref\s*>", re.S | re.I)
DECORATION = re.compile(r"'{2,}|__[A-Z]+__")
MAX_LINKS = 200
BACK_MATTER = {"references", "notes", "footnotes", "external links", "see also", "further reading", "bibliography"}
UNREAD_TAGS = {"ref", "references", "gallery", "timeline", "imagemap", "score", "graph", "mapframe", "s", "del"}
# Files, categories and other languages. Namespaces are translated, so a file is known by its ending too.
FILE = re.compile(r"(?:file|image):|[^:]+:.+\.(?:jpe?g|png|gif|svg|tiff?|webp|ogg|webm)$", re.I)
NOT_TEXT = re.compile(r"(?i:[ck]at[eé]gor\w{1,3}):|[a-z]{2,3}(?:-[a-z-]+)?:")
FILE_OPTION = re.compile(
    r"\s*(?:thumb\w*|frame\w*|border|left|right|cent\w+|none|upright.*|[\dx]+ ?px|\w+=.*)?\s*", re.S
)
INFOBOX_LAYOUT = re.compile(r"image|logo|map|caption|size|alt$|flag|style|signature|width|colou?r|footnote|link$")


def wiki_lines(wikitext: str) -> list[Line]:
    code = mwparserfromhell.parse(NOTES.sub("", wikitext), skip_style_tags=True)
    return number_sentences(block for heading, section in sections(code) for block in section_blocks(heading, section))


def sections(code: Any) -> Iterator[tuple[str, list[Any]]]:
    heading, held, skipped_level = "", list[Any](), 0
    for node in code.nodes:
        if not isinstance(node, nodes.Heading):
            held.append(node)
            continue
        if not skipped_level:
            yield heading, held
        heading, held = Renderer().inline(node.title), []
        if not skipped_level or node.level <= skipped_level:
            skipped_level = node.level if heading.lower() in BACK_MATTER else 0
    if not skipped_level:
        yield heading, held


def section_blocks(heading: str, section: list[Any]) -> Iterator[Block]:
    renderer = Renderer()
    yield Block(heading, Style.HEADING)
    held: list[str] = []
    for part in [*section, nodes.Text("\n\n")]:
        *finished, rest = renderer.node(part).split("\n\n")
        for ending in finished:
            text = without_leftovers(tidy(DECORATION.sub("", "".join(held) + ending)))
            yield Block(text, links=list(renderer.links)[:MAX_LINKS])
            held = []
        if finished:
            renderer.links.clear()
        held.append(rest)
    # After the prose, so that a page opens with the sentence that says what it is about.
    yield from renderer.asides


@dataclass
class Renderer:
    """Gathers a paragraph's links, and the tables, infoboxes and captions that stand outside its sentences."""

    links: dict[tuple[str, str], None] = field(default_factory=dict)
    asides: list[Block] = field(default_factory=list)

    def text(self, code: Any) -> str:
        return "".join(map(self.node, code.nodes)) if code else ""

    def inline(self, code: Any) -> str:
        parts = (tidy(DECORATION.sub("", part)) for part in self.text(code).split("\n\n"))
        return ", ".join(filter(None, parts))

    def node(self, node: Any) -> str:
        match node:
            case nodes.Text():
                return node.value
            case nodes.HTMLEntity():
                return node.normalize()
            case nodes.Wikilink():
                return self.link(node)
            case nodes.ExternalLink():
                return self.text(node.title)
            case nodes.Template():
                return self.template(node)
            case nodes.Tag():
                return self.tag(node)
        return ""

    def link(self, node: Any) -> str:
        target = tidy(str(node.title))
        if FILE.match(target):
            captions = [part for part in self.inline(node.text).split("|") if not FILE_OPTION.fullmatch(part)]
            self.asides += [Block(caption) for caption in captions[-1:]]
            return ""
        if NOT_TEXT.match(target) and not (node.text and target[0].islower()):
            return ""
        shown = self.inline(node.text) or target.lstrip(":")
        page = target.partition("#")[0].replace("_", " ")
        if shown and page:
            self.links[shown, page[0].upper() + page[1:]] = None
        return shown

    def template(self, node: Any) -> str:
        name, _, argument = self.inline(node.name).replace("_", " ").partition(":")
        name = name.lower()
        if name.startswith("infobox"):
            for parameter in node.params:
                label = tidy(str(parameter.name)).replace("_", " ")
                if parameter.showkey and not INFOBOX_LAYOUT.search(label) and (value := self.inline(parameter.value)):
                    self.asides.append(Block(f"{label.capitalize()}: {value.removesuffix('.')}.", whole=True))
            return ""
        render = TEMPLATES.get("lang" if name.startswith("lang-") else name)
        if not render:
            return ""
        given = {str(parameter.name).strip(): self.text(parameter.value).strip() for parameter in node.params}
        values = [value for key, value in given.items() if key.isdecimal()]
        return render([argument] if argument else values, given)

    def tag(self, node: Any) -> str:
        name = str(node.tag).strip().lower()
        if name == "table":
            self.asides += table_blocks(self.table_rows(node.contents))
            return "\n\n"
        if name in ("li", "dt", "dd", "hr", "br", "p"):
            return f"\n\n{self.text(node.contents)}"
        if name == "sup":
            return raised(self.text(node.contents))
        return "" if name in UNREAD_TAGS else self.text(node.contents)

    def table_rows(self, contents: Any) -> list[list[Cell]]:
        children = contents.filter_tags(recursive=False) if contents else []
        rows = [children, *(tag.contents.filter_tags(recursive=False) for tag in children if tag.tag == "tr")]
        return [[self.cell(tag) for tag in row if tag.tag in ("td", "th")] for row in rows]

    def cell(self, tag: Any) -> Cell:
        down, across = (span(tag.get(name).value if tag.has(name) else 1) for name in ("rowspan", "colspan"))
        # The parser takes a caption, "|+", for a cell that starts with a plus.
        return Cell(re.sub(r"^\+(?!\d)", "", self.inline(tag.contents)), down, across)
