"""Live Wikipedia, or any MediaWiki, through the Action API. Requests go one at a time, as its etiquette asks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin

from factdesk.common.text import tidy
from factdesk.corpus.outside.http import Client, OutsideError, host_of
from factdesk.corpus.outside.service import PAGES_WANTED, expecting_its_format, get_json
from factdesk.corpus.readers.dates import plain_date
from factdesk.corpus.readers.drafts import Blob, Draft, Item, fingerprint
from factdesk.corpus.readers.fever_text import page_id
from ml.retrieval.terms import WORD, terms

MAX_QUERY = 300
MAX_NAMES = 3
MAX_TITLES = 50
MAX_CONTINUATIONS = 10
TOKEN = re.compile(r"[^\W_]+(?:['’.&-][^\W_]+)*|\S")
INSIDE_NAMES = {"of", "the", "and", "de", "la", "von", "van", "der", "in", "on", "at", "for"}


@dataclass(frozen=True)
class Wikipedia:
    name: str
    label: str
    api: str
    client: Client

    @property
    def host(self) -> str:
        return host_of(self.api)

    def search(self, claim: str) -> list[Item]:
        with expecting_its_format(self.api):
            titles: dict[str, None] = {}
            for title in self.titles_for(claim):
                titles[title] = None
                if len(titles) == PAGES_WANTED:
                    break
            return list(self.snapshots(list(titles))) if titles else []

    def titles_for(self, claim: str) -> Iterator[str]:
        """Search needs every word to match, which a false claim's words will not. So names are looked up too."""
        names = names_in(claim)
        if names:
            pages = [
                p
                for reply in self.query(titles="|".join(names[:MAX_TITLES]), redirects=1)
                for p in reply.get("pages", [])
            ]
            existing = [page["title"] for page in pages if "pageid" in page and page["ns"] == 0]
            yield from sorted(existing, key=len, reverse=True)[:MAX_NAMES]
        queries = dict.fromkeys(map(keywords, [claim, " ".join(names[:MAX_NAMES]), *names[:MAX_NAMES]]))
        for query in filter(None, queries):
            found = self.query(list="search", srsearch=query, srwhat="text", srlimit=3, srprop="", srinfo="")
            yield from (hit["title"] for hit in next(found).get("search", []))

    def snapshots(self, titles: list[str]) -> Iterator[Draft]:
        from factdesk.corpus.readers.wiki.wikitext import wiki_lines

        asked = {"prop": "revisions", "rvprop": "ids|timestamp|content", "rvslots": "main", "redirects": 1}
        for reply in self.query(titles="|".join(titles), **asked):
            for page in reply["pages"]:
                for revision in page.get("revisions", []):
                    title, text = tidy(page["title"]), revision["slots"]["main"].get("content", "")
                    if lines := wiki_lines(text):
                        yield Draft(
                            fingerprint(["wiki", self.api, title]),
                            page_id(title),
                            title,
                            lines,
                            where=title,
                            redirects=[tidy(r["from"]) for r in reply.get("redirects", []) if r["to"] == page["title"]],
                            publisher="Wikipedia" if self.host.endswith(".wikipedia.org") else self.host,
                            published=plain_date(revision["timestamp"]),
                            url=urljoin(self.api, f"index.php?oldid={int(revision['revid'])}"),
                            original=Blob(f"{title}.wikitext.txt", text.encode(errors="replace")),
                        )

    def query(self, **parameters: object) -> Iterator[dict[str, Any]]:
        """Each part of the answer: a reply that would be too large ends with how to ask for the rest."""
        fixed = {"action": "query", "format": "json", "formatversion": 2, "maxlag": 5}
        more: dict[str, object] = {}
        for _ in range(MAX_CONTINUATIONS):
            reply = get_json(self.client, self.api, fixed | parameters | more)
            if "error" in reply:
                raise OutsideError(f"{self.host} refused the search ({tidy(reply['error']['code'])[:60]})")
            yield reply["query"]
            if not (more := reply.get("continue")):
                return


def keywords(text: str) -> str:
    """Plain words only. Quotes, minus signs and capital OR are syntax to the search engine."""
    words = dict.fromkeys(word.lower() for word in WORD.findall(text) if terms(word))
    return " ".join(words)[: MAX_QUERY + 1].rsplit(" ", 1)[0] if len(" ".join(words)) > MAX_QUERY else " ".join(words)


def names_in(claim: str) -> list[str]:
    """Runs of capitalised words, longest first, and the parts that they may be made of."""
    tokens = [re.sub(r"['’]s$", "", token) for token in TOKEN.findall(claim)]
    names = []
    for start, first in enumerate(tokens):
        # A name may start after "The" or "of", but not in the middle of another.
        if not first[0].isupper() or (start > 1 and tokens[start - 1][0].isupper()):
            continue
        for end in range(start + 1, min(start + 8, len(tokens)) + 1):
            last, following = tokens[end - 1], "".join(tokens[end : end + 1])
            if not (last[0].isupper() or last[0].isdigit() or last in INSIDE_NAMES):
                break
            if last not in INSIDE_NAMES and not following[:1].isupper() and terms(name := " ".join(tokens[start:end])):
                names.append(name[: MAX_QUERY // 2])
    return sorted(dict.fromkeys(names), key=lambda name: -len(name.split()))
