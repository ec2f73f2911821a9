"""A snapshot of one address: the article with its images, or the file that is there."""

import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from email.message import Message
from pathlib import PurePosixPath
from urllib.parse import unquote, urljoin, urlsplit

from factdesk.common.text import tidy
from factdesk.corpus.outside.http import Client, OutsideError, Reply, host_of
from factdesk.corpus.readers.drafts import MAX_TITLE, Draft, Item, Picture, Problem, Source, fingerprint
from factdesk.corpus.readers.files import IMAGES, READERS, read_file, suffix_of

MAX_PICTURES = 8
PICTURE_SECONDS = 5
SUFFIXES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "application/pdf": ".pdf",
    **{f"image/{kind}": f".{kind}" for kind in ("jpeg", "png", "webp", "gif", "tiff")},
    "text/csv": ".csv",
    "text/markdown": ".md",
    "text/vtt": ".vtt",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
}


def snapshot(client: Client, url: str) -> list[Item]:
    url = url.partition("#")[0]
    try:
        reply = client.get(url)
    except OutsideError as error:
        return [Problem(url, str(error))]
    headers = Message()
    for header in ("Content-Type", "Content-Disposition"):
        headers[header] = reply.headers.get(header, "")
    name, origin = file_name(reply, headers), fingerprint(["url", url])
    source = Source(io.BytesIO(reply.body), name, url, origin, url=reply.url, charset=charset_of(headers))
    return [from_the_web(client, item, reply) if isinstance(item, Draft) else item for item in read_file(source)]


def file_name(reply: Reply, headers: Message) -> str:
    """What the server says that it sent counts for more than the address does."""
    given = headers.get_filename() or unquote(urlsplit(reply.url).path)
    name = tidy(PurePosixPath(given).name)[-100:] or host_of(reply.url)
    kind = "application/pdf" if reply.body.startswith(b"%PDF-") else headers.get_content_type()
    suffix = SUFFIXES.get(kind) or (".txt" if kind == "text/plain" and suffix_of(name) not in READERS else "")
    return name if suffix_of(name) == suffix or {suffix_of(name), suffix} <= set(IMAGES) else name + suffix


def charset_of(headers: Message) -> str:
    """Servers say Latin-1 when nobody has told them anything, so the page itself knows better."""
    charset = headers.get_content_charset("")
    return "" if charset == "iso-8859-1" else charset


def from_the_web(client: Client, draft: Draft, reply: Reply) -> Draft:
    # Imported late, as the readers are.
    from factdesk.corpus.readers.pictures import distinct, picture

    def fetched(address: str, caption: str, nearby: str) -> Picture | None:
        try:
            return picture(client.get(urljoin(reply.url, address), PICTURE_SECONDS).body, caption, nearby)
        except (OutsideError, ValueError):
            return None

    with ThreadPoolExecutor(4) as pool:
        pictures = list(pool.map(lambda remote: fetched(*remote), draft.remote_pictures[:MAX_PICTURES]))
    return replace(
        draft,
        name=tidy(draft.url)[:MAX_TITLE] or draft.name,
        publisher=draft.publisher or host_of(reply.url).removeprefix("www."),
        pictures=distinct([*draft.pictures, *pictures]),
    )
