"""MediaWiki's XML export, a page at a time."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from factdesk.common.text import tidy
from factdesk.corpus.readers.dates import plain_date
from factdesk.corpus.readers.drafts import Alias, Draft, Item, Problem, Source, Unreadable, fingerprint
from factdesk.corpus.readers.fever_text import page_id
from factdesk.corpus.readers.wiki.wikitext import wiki_lines

ARTICLES = "0"


def read_dump(source: Source) -> Iterator[Item]:
    wanted = ("{*}mediawiki", "{*}sitename", "{*}revision", "{*}page")
    site, is_dump = "", False
    for _, element in etree.iterparse(source.stream, tag=wanted, resolve_entities=False):
        is_dump = etree.QName(element.getroottree().getroot()).localname == "mediawiki"
        if not is_dump:
            break
        match etree.QName(element).localname:
            case "sitename":
                site = element.text or ""
            case "revision":
                # A full history lists the oldest first, and only the last is wanted.
                for earlier in list(element.itersiblings("{*}revision", preceding=True)):
                    earlier.getparent().remove(earlier)
            case "page":
                yield from read_page(element, site, source)
                element.clear()
                while element.getprevious() is not None:
                    del element.getparent()[0]
    if not is_dump:
        raise Unreadable("it is XML, but not a MediaWiki export")


def read_page(page: Any, site: str, source: Source) -> Iterator[Item]:
    title, redirect = tidy(page.findtext("{*}title", "")), page.find("{*}redirect")
    where = f"{source.label}, line {page.sourceline}"
    if page.findtext("{*}ns", ARTICLES) != ARTICLES or not title:
        return
    if redirect is not None:
        yield Alias(title, page_id(tidy(redirect.get("title", ""))))
        return
    try:
        lines = wiki_lines(page.findtext("{*}revision/{*}text", ""))
    except RecursionError:
        yield Problem(where, f'the markup of "{title}" is nested too deeply')
        return
    if lines:
        name, edited = page_id(title), plain_date(page.findtext("{*}revision/{*}timestamp"))
        origin = fingerprint(["page", name])
        yield Draft(origin, name, title, lines, where, publisher=site, published=edited, original=source.container)
