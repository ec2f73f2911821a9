"""DOCX, as it reads with its tracked changes accepted."""

from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml import etree

from factdesk.corpus.readers.drafts import Draft, Picture, Source, Style
from factdesk.corpus.readers.office import open_office_file
from factdesk.corpus.readers.pictures import around, distinct, picture
from factdesk.corpus.readers.sentences import Block, number_sentences, opening_heading, raised
from factdesk.corpus.readers.tables import Cell, span, table_blocks

PARAGRAPH, TABLE, TEXT = qn("w:p"), qn("w:tbl"), qn("w:t")
# Elements that stand for a character.
CHARACTERS = {qn("w:tab"): " ", qn("w:br"): " ", qn("w:cr"): " ", qn("w:noBreakHyphen"): "-", PARAGRAPH: " "}
# Text that was deleted or moved, and the second copy that Word keeps of each text box.
SUPERSEDED = [qn("w:del"), qn("w:moveFrom"), "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"]


def read_docx(source: Source) -> Iterator[Draft]:
    document = docx.Document(open_office_file(source))
    body = document.element.body
    etree.strip_elements(body, *SUPERSEDED)
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    lines = number_sentences([*blocks(body, styles), *footnotes(document)])
    author = document.core_properties.author
    yield source.draft(opening_heading(lines), lines, author=author, pictures=distinct(pictures(document, styles)))


def text_of(element: Any) -> str:
    return "".join(
        run_text(node) if node.tag == TEXT else CHARACTERS[node.tag] for node in element.iter(TEXT, *CHARACTERS)
    )


def run_text(node: Any) -> str:
    """Struck-out and hidden words are what the author took back."""
    properties = node.getparent().find(qn("w:rPr"))
    marks = {} if properties is None else {mark.tag: mark.get(qn("w:val"), "1") for mark in properties}
    if any(marks.get(qn(name), "0") not in ("0", "false", "off") for name in ("w:strike", "w:dstrike", "w:vanish")):
        return ""
    return raised(node.text or "") if marks.get(qn("w:vertAlign")) == "superscript" else node.text or ""


def blocks(parent: Any, styles: dict[str, str]) -> Iterator[Block]:
    for child in parent:
        if child.tag == PARAGRAPH:
            heading = styles.get(child.style, "").startswith(("heading", "title"))
            listed = bool(child.xpath("w:pPr/w:numPr")) or styles.get(child.style, "").startswith("list")
            yield Block(text_of(child), Style.HEADING if heading else Style.OPENS_PARAGRAPH, listed=listed)
        elif child.tag == TABLE:
            yield from table_blocks(rows_of(child))
        else:
            yield from blocks(child, styles)


def rows_of(table: Any) -> Iterator[list[Cell]]:
    """Word keeps an empty cell under one that is merged downwards."""
    above: dict[int, str] = {}
    for row in table.tr_lst:
        cells, column = [], 0
        for cell in row.tc_lst:
            above[column] = above.get(column, "") if cell.vMerge == "continue" else text_of(cell)
            cells.append(Cell(above[column], across=span(cell.grid_span)))
            column += cell.grid_span
        yield cells


def footnotes(document: Any) -> Iterator[Block]:
    for relation in document.part.rels.values():
        if relation.reltype.endswith(("/footnotes", "/endnotes")):
            yield from (Block(text_of(note)) for note in parse_xml(relation.target_part.blob))


def pictures(document: Any, styles: dict[str, str]) -> Iterator[Picture | None]:
    for paragraph in document.element.body.iter(PARAGRAPH):
        for drawing in paragraph.iter(qn("w:drawing")):
            beside = [p for p in (paragraph.getnext(), paragraph.getprevious()) if p is not None and p.tag == PARAGRAPH]
            captions = [text_of(p) for p in beside if styles.get(p.style) == "caption"]
            captions += [details.get("descr", "") for details in drawing.iter(qn("wp:docPr"))]
            for blip in drawing.iter(qn("a:blip")):
                if part := document.part.related_parts.get(blip.get(qn("r:embed"))):
                    yield picture(part.blob, next(iter(captions), ""), nearby(paragraph, styles))


def nearby(paragraph: Any, styles: dict[str, str]) -> str:
    def nearest(*, preceding: bool) -> str:
        others = paragraph.itersiblings(PARAGRAPH, preceding=preceding)
        return next((text for p in others if styles.get(p.style) != "caption" and (text := text_of(p).strip())), "")

    return around(nearest(preceding=True), text_of(paragraph).strip() or nearest(preceding=False))
