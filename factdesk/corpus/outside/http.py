"""All outbound HTTP goes through here: to public addresses only, with size and time capped."""

import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import Any, NamedTuple
from urllib.parse import urljoin

import requests
import urllib3
from requests_hardened import Config, Manager
from requests_hardened.ip_filter import InvalidIPAddress

from factdesk.corpus.readers.drafts import MB

USER_AGENT = "FactDesk/0.1 (a self-hosted fact-checking tool{contact}) python-requests"
MAX_BYTES = 50 * MB
SECONDS = 30
MAX_REDIRECTS = 5
RETRIES = 2
LONGEST_WAIT = 15

# When each host that has asked for a pause may be asked again.
paused_until: dict[str, float] = {}


class OutsideError(Exception):
    """The message names the host and the cause, and never the query or a key."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


class Reply(NamedTuple):
    url: str
    status: int
    headers: Mapping[str, str]
    body: bytes


@dataclass(frozen=True)
class Client:
    """`allowed` holds the private hosts, or host:port pairs, that it may reach. Every redirect is checked anew."""

    allowed: frozenset[str] = frozenset()
    contact: str = ""
    headers: Mapping[str, str] = field(default_factory=dict)

    def get(self, url: str, seconds: float = SECONDS) -> Reply:
        host = host_of(url)
        for _ in range(RETRIES + 1):
            wait = paused_until.get(host, 0) - time.monotonic()
            if wait > LONGEST_WAIT:
                raise OutsideError(f"{host} asks for a pause of {wait:,.0f} seconds. Try again after that")
            time.sleep(max(wait, 0))
            reply = self.follow(url, time.monotonic() + seconds)
            pause = pause_asked_by(reply)
            if pause is None:
                if reply.status >= 300:
                    raise OutsideError(f"{host_of(reply.url)} answered with error {reply.status}", reply.status)
                return reply
            paused_until[host] = time.monotonic() + pause
        raise OutsideError(f"{host} is too busy, or its limit on requests is used up")

    def follow(self, url: str, deadline: float) -> Reply:
        start = host_of(url)
        for _ in range(MAX_REDIRECTS + 1):
            # A key is for the service alone, wherever it redirects to.
            reply = within(deadline, host_of(url), self.ask, url, self.headers if host_of(url) == start else {})
            if not (300 <= reply.status < 400 and "Location" in reply.headers):
                return reply
            try:
                url = urljoin(url, reply.headers["Location"])
            except ValueError:
                raise OutsideError(f"{start} redirects to something that is not a web address") from None
        raise OutsideError(f"{start} redirects more than {MAX_REDIRECTS} times")

    def ask(self, deadline: float, url: str, headers: Mapping[str, str]) -> Reply:
        host = host_of(url)
        config = Config(
            ip_filter_enable=not {host, urllib3.util.parse_url(url).host} & self.allowed,
            ip_filter_allow_loopback_ips=False,
            never_redirect=True,
            default_timeout=(SECONDS, SECONDS),
            user_agent_override=USER_AGENT.format(contact=self.contact and f"; {self.contact}"),
        )
        try:
            with Manager(config).get_session() as session:
                # requests would otherwise read a redirect's whole body, with no limit, to work out the next step.
                session.get_redirect_target = lambda response: None
                # An `auth` of its own also keeps it from sending what is in the server's .netrc.
                with session.get(url, headers=dict(headers), stream=True, auth=lambda request: request) as response:
                    return Reply(url, response.status_code, response.headers, body_of(response, host, deadline))
        except InvalidIPAddress:
            raise OutsideError(f"{host} is a private or local address. An admin can allow it") from None
        except requests.exceptions.SSLError:
            raise OutsideError(f"{host} has a certificate that cannot be trusted") from None
        except (requests.RequestException, urllib3.exceptions.HTTPError, OSError, UnicodeError):
            raise OutsideError(f"{host} could not be reached, or broke off") from None


def host_of(url: str) -> str:
    """By the parser that makes the connection, so that the host that is checked is the one that is reached."""
    try:
        parts = urllib3.util.parse_url(url)
    except urllib3.exceptions.LocationParseError:
        parts = urllib3.util.Url()
    if parts.scheme not in ("http", "https") or not parts.host:
        raise OutsideError("that is not a web address: it must start with http:// or https://")
    return parts.netloc or ""


def within(deadline: float, host: str, ask: Any, *arguments: Any) -> Reply:
    """A socket's timeout starts again with every byte, and a name lookup has none, so a thread is timed instead."""
    outcome: Future[Reply] = Future()

    def work() -> None:
        try:
            outcome.set_result(ask(deadline, *arguments))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        return outcome.result(max(deadline - time.monotonic(), 0))
    except TimeoutError:
        raise OutsideError(f"{host} took too long to answer") from None


def body_of(response: requests.Response, host: str, deadline: float) -> bytes:
    too_large = OutsideError(f"{host} sent more than the limit of {MAX_BYTES // MB} MB")
    length = response.headers.get("Content-Length", "")
    if length.isdecimal() and float(length) > MAX_BYTES:
        raise too_large
    body = bytearray()
    while response.status_code < 300 and (chunk := response.raw.read1(MB, decode_content=True)):
        body += chunk
        if len(body) > MAX_BYTES:
            raise too_large
        if time.monotonic() > deadline:
            raise OutsideError(f"{host} took too long to answer")
    return bytes(body)


def pause_asked_by(reply: Reply) -> float | None:
    """MediaWiki asks with a status of 200. Brave gives its per-second limit first, in a header of its own."""
    lagging = reply.headers.get("MediaWiki-API-Error") in ("maxlag", "ratelimited")
    if not (lagging or reply.status == 429 or (reply.status == 503 and "Retry-After" in reply.headers)):
        return None
    asked = (reply.headers.get("Retry-After") or reply.headers.get("X-RateLimit-Reset", "").partition(",")[0]).strip()
    try:
        return float(asked[:9]) if asked.isdecimal() else parsedate_to_datetime(asked).timestamp() - time.time()
    except ValueError:
        return 5
