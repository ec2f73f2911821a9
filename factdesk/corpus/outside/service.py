"""The interface that every outside search has."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Protocol
from urllib.parse import urlencode

from factdesk.corpus.outside.http import Client, OutsideError, host_of
from factdesk.corpus.readers.drafts import Item

PAGES_WANTED = 5


class Service(Protocol):
    @property
    def name(self) -> str:
        """For commands and the API."""

    @property
    def label(self) -> str: ...

    @property
    def host(self) -> str:
        """Where the claim goes."""

    def search(self, claim: str) -> list[Item]:
        """Snapshots of the pages found, and problems with those that could not be read.

        Finding nothing gives an empty list. A search that fails raises OutsideError.
        """


def get_json(client: Client, url: str, parameters: Mapping[str, object]) -> Any:
    return json.loads(client.get(f"{url}?{urlencode(parameters)}").body)


@contextmanager
def expecting_its_format(url: str) -> Iterator[None]:
    """A sign-in page or a proxy's error must not pass for a search that found nothing."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise OutsideError(f"{host_of(url)} did not answer in the format expected. Check its address") from error
