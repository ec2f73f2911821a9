"""DOCX, as it reads with its tracked changes accepted."""

from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml import etree

from factdesk.corpus.readers.drafts import Draft, Picture, Source, Style
from factdesk.corpus.readers.office import open_office_file
from factdesk.corpus.readers.pictures import distinct, picture
from factdesk.corpus.readers.sentences import Block, number_sentences, opening_heading
from factdesk.corpus.readers.tables import table_blocks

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
        (node.text or "") if node.tag == TEXT else CHARACTERS[node.tag] for node in element.iter(TEXT, *CHARACTERS)
    )


def blocks(parent: Any, styles: dict[str, str]) -> Iterator[Block]:
    for child in parent:
        if child.tag == PARAGRAPH:
            heading = styles.get(child.style, "").startswith(("heading", "title"))
            yield Block(text_of(child), Style.HEADING if heading else Style.OPENS_PARAGRAPH)
        elif child.tag == TABLE:
            yield from table_blocks([cells_of(row) for row in child.tr_lst])
        else:
            yield from blocks(child, styles)


def cells_of(row: Any) -> list[str]:
    """Merged cells are padded, so that those after them stay under their own headers."""
    return [text for cell in row.tc_lst for text in [text_of(cell), *[""] * min(cell.grid_span - 1, 100)]]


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
                    yield picture(part.blob, next(iter(captions), ""))
