"""A web page's article, without its menus, adverts and comments."""

import base64
import binascii
import re
from collections.abc import Iterator
from typing import Any

import trafilatura
from lxml import etree

from factdesk.common.text import tidy
from factdesk.corpus.readers.dates import plain_date
from factdesk.corpus.readers.drafts import Draft, Picture, Source, Style, Unreadable
from factdesk.corpus.readers.pictures import around, distinct, picture
from factdesk.corpus.readers.sentences import Block, number_sentences, opening_heading, raised
from factdesk.corpus.readers.tables import Cell, span, table_blocks
from factdesk.corpus.readers.text import read_undisguised

# The date of publication, and only where the page states it. A thorough search finds copyright years.
DATES = {"original_date": True, "extensive_search": False}
# What a site shows a program in place of the article.
WALL = re.compile(r"enable (?:javascript|js|cookies)|(?:you are|you're) (?:a |not a )?(?:human|robot)", re.IGNORECASE)
SHORT = 6
CONTAINERS = {"body", "div", "list", "quote"}
OUTSIDE_ARTICLE = "ancestor::nav or ancestor::aside or ancestor::footer or ancestor::header[not(ancestor::article)]"
PROSE = "p[normalize-space() and not(ancestor::figure)]"


def read_html(source: Source) -> Iterator[Draft]:
    data = read_undisguised(source)
    tree = trafilatura.load_html(data.decode(source.charset, "replace") if source.charset else data)
    if tree is None:
        raise Unreadable("it is not a web page")
    # Before extraction, which prunes the tree.
    images = list(article_images(tree))
    flatten(tree)
    article: Any = trafilatura.bare_extraction(
        tree,
        url=source.url or None,
        with_metadata=True,
        include_comments=False,
        favor_recall=True,
        date_extraction_params=DATES,
    )
    lines = number_sentences(blocks(article.body)) if article else []
    if len(lines) <= SHORT and (not lines or any(WALL.search(line.text) for line in lines)):
        raise Unreadable("no article was found in it; the page may need JavaScript or a sign-in")
    yield source.draft(
        article.title or opening_heading(lines),
        lines,
        publisher=article.sitename or article.hostname or "",
        author=article.author or "",
        published=plain_date(article.date),
        pictures=distinct(embedded(*image) for image in images if image[0].startswith("data:")),
        remote_pictures=[image for image in images if not image[0].startswith("data:")],
    )


def flatten(tree: Any) -> None:
    """Writes out what extraction would lose: superscripts, and which header each figure stands under."""
    for element in tree.xpath("//*[contains(@style, 'line-through')]"):
        element.drop_tree()
    for element in tree.xpath("//sup"):
        text, tail = raised(element.text_content()), element.tail
        element.clear()
        element.text, element.tail = text, tail
    etree.strip_tags(tree, "sup")
    # A table with headings or other tables in it is the page's layout, not data.
    for table in tree.xpath("//table[not(.//table or .//h1 or .//h2 or .//h3 or .//td[count(p) > 1])]"):
        etree.strip_elements(table, "script", "style", "s", "del", "strike", with_tail=False)
        rows = [
            [Cell(text_of(cell), span(cell.get("rowspan")), span(cell.get("colspan"))) for cell in row.xpath("td | th")]
            for row in table.iter("tr")
        ]
        written = [table.xpath("string(caption)"), *(line.text for line in number_sentences(table_blocks(rows)))]
        del table[:]
        for text in filter(None, written):
            etree.SubElement(etree.SubElement(table, "tr"), "td").text = tidy(text)


def blocks(parent: Any) -> Iterator[Block]:
    yield Block(parent.text or "")
    for child in parent:
        if child.tag == "table":
            for cell in child.iter("cell"):
                yield from blocks(cell) if len(cell) else [Block(cell.text or "", whole=len(cell.text or "") < 300)]
        elif child.tag in CONTAINERS:
            yield from blocks(child)
        else:
            style = Style.HEADING if child.tag == "head" else Style.OPENS_PARAGRAPH
            yield Block(text_of(child), style, listed=child.tag == "item")
        yield Block(child.tail or "")


def text_of(element: Any) -> str:
    """Struck-out words are what the author took back."""
    inner = "".join(
        ("" if child.tag == "del" or not isinstance(child.tag, str) else text_of(child)) + (child.tail or "")
        for child in element
    )
    text = (element.text or "") + inner
    return f" {text} " if element.tag in {"lb", "br", "p", "item", "li", "div"} else text


def article_images(tree: Any) -> Iterator[tuple[str, str, str]]:
    [scope, *_] = tree.xpath("//article[.//img]") or tree.xpath("//main") or [tree]
    for image in scope.xpath(f".//img[not({OUTSIDE_ARTICLE})]"):
        if address := (image.get("data-src") or image.get("src") or "").strip():
            caption = image.xpath("string(ancestor::figure[1]//figcaption)") or image.get("alt", "")
            before, after = (image.xpath(f"string({side}::{PROSE}[1])") for side in ("preceding", "following"))
            yield address, caption, around(before, image.xpath("string(ancestor::p[1])").strip() or after)


def embedded(address: str, caption: str, nearby: str) -> Picture | None:
    try:
        return picture(base64.b64decode(address.partition(";base64,")[2]), caption, nearby)
    except (binascii.Error, ValueError):
        return None
