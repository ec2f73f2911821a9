"""The services that the admin's settings put on offer."""

import re
from collections.abc import Iterator

from django.core.exceptions import ValidationError

from factdesk.common.text import tidy
from factdesk.corpus.models import OutsideSettings
from factdesk.corpus.models.outside import EDITION
from factdesk.corpus.outside import web
from factdesk.corpus.outside.http import Client, OutsideError, host_of
from factdesk.corpus.outside.service import Service
from factdesk.corpus.outside.wikipedia import Wikipedia


def page_fetcher(settings: OutsideSettings) -> Client:
    return Client(settings.hosts)


def offered(settings: OutsideSettings) -> list[Service]:
    return list(each_service(settings))


def each_service(settings: OutsideSettings) -> Iterator[Service]:
    for position, edition in enumerate(dict.fromkeys(settings.editions)):
        yield wikipedia(edition, settings, first=position == 0)
    fetcher = page_fetcher(settings)
    if settings.searxng_url:
        api = f"{settings.searxng_url.rstrip('/').removesuffix('/search')}/search"
        yield web.Searxng("searxng", "the web", api, Client(frozenset([host_of(api)])), fetcher)
    if settings.brave_key:
        headers = {"X-Subscription-Token": settings.brave_key, "Accept": "application/json"}
        yield web.Brave("brave", "the web with Brave", web.BRAVE_API, Client(settings.hosts, headers=headers), fetcher)


def wikipedia(edition: str, settings: OutsideSettings, *, first: bool = False) -> Wikipedia:
    is_code = re.fullmatch(EDITION, edition)
    api = f"https://{edition}.wikipedia.org/w/api.php" if is_code else edition
    name = "wikipedia" if first else f"wikipedia:{edition if is_code else host_of(api)}"
    label = "the wiki" if not is_code else "Wikipedia" if edition == "en" else f"Wikipedia ({edition})"
    return Wikipedia(name, label, api, Client(frozenset([] if is_code else [host_of(api)]), settings.contact))


def service_named(name: str, settings: OutsideSettings) -> Service:
    """While Wikipedia is on, any edition may be named, as in wikipedia:fr."""
    services = offered(settings)
    if found := next((service for service in services if service.name == name), None):
        return found
    if settings.editions and (edition := re.fullmatch(f"wikipedia:({EDITION})", name)):
        return wikipedia(edition[1], settings)
    names = ", ".join(service.name for service in services) or "none"
    raise ValidationError(f'No outside search is called "{tidy(name)}". An admin has set up: {names}.')


def save_settings(**changes: str) -> OutsideSettings:
    settings = OutsideSettings.current()
    for name, value in changes.items():
        setattr(settings, name, value)
    settings.full_clean()
    try:
        offered(settings)
    except OutsideError as error:
        raise ValidationError(f"An address is wrong: {error}.") from None
    if settings.automatic:
        service_named(settings.automatic, settings)
    settings.save()
    return settings
