"""Web search, through SearXNG or Brave. Each gives addresses, and the pages are then fetched like any other."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice

from factdesk.corpus.outside.http import Client, OutsideError, host_of
from factdesk.corpus.outside.pages import snapshot
from factdesk.corpus.outside.service import PAGES_WANTED, expecting_its_format, get_json
from factdesk.corpus.readers.drafts import Item

RESULT_PAGES = 3
BRAVE_API = "https://api.search.brave.com/res/v1/web/search"
BRAVE_WORDS, BRAVE_CHARACTERS = 50, 400


@dataclass(frozen=True)
class WebSearch:
    """`client` may reach the service wherever an admin put it. `fetcher` is for the pages, and may not."""

    name: str
    label: str
    api: str
    client: Client
    fetcher: Client

    @property
    def host(self) -> str:
        return host_of(self.api)

    def addresses(self, query: str) -> Iterator[str]:
        raise NotImplementedError

    def search(self, claim: str) -> list[Item]:
        found: dict[str, None] = {}
        with expecting_its_format(self.api):
            for address in self.addresses(plain(claim)):
                found[address.partition("#")[0]] = None
                if len(found) == PAGES_WANTED:
                    break
        with ThreadPoolExecutor(PAGES_WANTED) as pool:
            return [item for items in pool.map(lambda url: snapshot(self.fetcher, url), found) for item in items]


def plain(claim: str) -> str:
    """A word that starts with one of these is an instruction to the engine, such as "!!g" to go to another site."""
    return " ".join(filter(None, (word.replace('"', "").lstrip("!:?<+-") for word in claim.split())))


class Searxng(WebSearch):
    def addresses(self, query: str) -> Iterator[str]:
        for number in range(1, RESULT_PAGES + 1):
            try:
                reply = get_json(self.client, self.api, {"q": query, "format": "json", "pageno": number})
            except OutsideError as error:
                if error.status == 403:
                    raise OutsideError(f"{self.host} refused. Its settings must list json in search.formats") from None
                raise
            if not reply["results"]:
                if number == 1 and reply.get("unresponsive_engines"):
                    raise OutsideError(f"{self.host} has no results because its engines did not answer")
                return
            yield from (result["url"] for result in reply["results"] if result.get("url"))


class Brave(WebSearch):
    def addresses(self, query: str) -> Iterator[str]:
        query = " ".join(islice(query.split(), BRAVE_WORDS))[:BRAVE_CHARACTERS]
        for offset in range(RESULT_PAGES):
            try:
                reply = get_json(self.client, self.api, {"q": query, "count": 10, "offset": offset})
            except OutsideError as error:
                if error.status in (401, 403, 422):
                    raise OutsideError(f"{self.host} refused (error {error.status}). Check the key") from None
                raise
            # With no results, there is no "web" at all.
            yield from (result["url"] for result in (reply.get("web") or {}).get("results", []))
            if not reply["query"].get("more_results_available"):
                return
