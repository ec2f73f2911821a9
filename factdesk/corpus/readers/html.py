"""A web page's article, without its menus, adverts and comments."""

import base64
import binascii
from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin

import trafilatura

from factdesk.corpus.readers.dates import iso_date
from factdesk.corpus.readers.drafts import Draft, Picture, Source, Style, Unreadable
from factdesk.corpus.readers.pictures import distinct, picture
from factdesk.corpus.readers.sentences import Block, number_sentences, opening_heading
from factdesk.corpus.readers.tables import table_blocks
from factdesk.corpus.readers.text import read_undisguised

# The date of publication, and only where the page states it. A thorough search finds copyright years.
DATES = {"original_date": True, "extensive_search": False}
CONTAINERS = {"body", "div", "list", "quote"}
OUTSIDE_ARTICLE = "ancestor::nav or ancestor::aside or ancestor::footer or ancestor::header[not(ancestor::article)]"


def read_html(source: Source) -> Iterator[Draft]:
    tree = trafilatura.load_html(read_undisguised(source))
    if tree is None:
        raise Unreadable("it is not a web page")
    # Before extraction, which prunes the tree.
    images = list(article_images(tree))
    article: Any = trafilatura.bare_extraction(
        tree,
        url=source.url or None,
        with_metadata=True,
        include_comments=False,
        favor_recall=True,
        date_extraction_params=DATES,
    )
    if article is None:
        raise Unreadable("no article was found in it; the page may need JavaScript or a sign-in")
    lines = number_sentences(blocks(article.body))
    yield source.draft(
        article.title or opening_heading(lines),
        lines,
        publisher=article.sitename or article.hostname or "",
        author=article.author or "",
        published=iso_date(article.date),
        pictures=distinct(embedded(address, caption) for address, caption in images if address.startswith("data:")),
        remote_pictures=[(urljoin(source.url, a), caption) for a, caption in images if not a.startswith("data:")],
    )


def blocks(parent: Any) -> Iterator[Block]:
    yield Block(parent.text or "")
    for child in parent:
        if child.tag == "table":
            yield from table_blocks([[text_of(cell) for cell in row] for row in child.iter("row")])
        elif child.tag in CONTAINERS:
            yield from blocks(child)
        else:
            yield Block(text_of(child), Style.HEADING if child.tag == "head" else Style.OPENS_PARAGRAPH)
        yield Block(child.tail or "")


def text_of(element: Any) -> str:
    """Struck-out words are what the author took back."""
    inner = "".join(("" if child.tag == "del" else text_of(child)) + (child.tail or "") for child in element)
    text = (element.text or "") + inner
    return f" {text} " if element.tag in {"lb", "p", "item"} else text


def article_images(tree: Any) -> Iterator[tuple[str, str]]:
    [scope, *_] = tree.xpath("//article[.//img]") or tree.xpath("//main") or [tree]
    for image in scope.xpath(f".//img[not({OUTSIDE_ARTICLE})]"):
        if address := (image.get("data-src") or image.get("src") or "").strip():
            yield address, image.xpath("string(ancestor::figure[1]//figcaption)") or image.get("alt", "")


def embedded(address: str, caption: str) -> Picture | None:
    try:
        return picture(base64.b64decode(address.partition(";base64,")[2]), caption)
    except (binascii.Error, ValueError):
        return None
