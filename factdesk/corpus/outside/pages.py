"""A snapshot of one address: the article with its images, or the file that is there."""

import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import unquote, urldefrag, urlsplit

from factdesk.common.text import tidy
from factdesk.corpus.outside.http import Client, OutsideError, Reply, host_of
from factdesk.corpus.readers.drafts import MAX_TITLE, Blob, Draft, Item, Picture, Problem, Source, fingerprint
from factdesk.corpus.readers.files import READERS, read_file, suffix_of

MAX_PICTURES = 8
PICTURE_SECONDS = 5
SUFFIXES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "application/pdf": ".pdf",
    "text/csv": ".csv",
    "text/markdown": ".md",
    "text/vtt": ".vtt",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document": ".docx",
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": ".xlsx",
}


def snapshot(client: Client, url: str) -> list[Item]:
    url = urldefrag(url).url
    try:
        reply = client.get(url)
    except OutsideError as error:
        return [Problem(url, str(error))]
    name = file_name(reply)
    source = Source(io.BytesIO(reply.body), name, url, fingerprint(["url", url]), Blob(name, reply.body), reply.url)
    return [from_the_web(client, item, reply) if isinstance(item, Draft) else item for item in read_file(source)]


def file_name(reply: Reply) -> str:
    """What the server says that it sent counts for more than the address does."""
    name = tidy(PurePosixPath(unquote(urlsplit(reply.url).path)).name)[-100:] or host_of(reply.url)
    kind = reply.headers.get("Content-Type", "text/html").partition(";")[0].strip().lower()
    suffix = SUFFIXES.get(kind) or (".txt" if kind == "text/plain" and suffix_of(name) not in READERS else "")
    return name if suffix_of(name) == suffix else name + suffix


def from_the_web(client: Client, draft: Draft, reply: Reply) -> Draft:
    # Imported late, as the readers are.
    from factdesk.corpus.readers.pictures import distinct, picture

    def fetched(address: str, caption: str) -> Picture | None:
        try:
            return picture(client.get(address, PICTURE_SECONDS).body, caption)
        except OutsideError:
            return None

    with ThreadPoolExecutor(4) as pool:
        pictures = list(pool.map(lambda remote: fetched(*remote), draft.remote_pictures[:MAX_PICTURES]))
    return replace(
        draft,
        name=tidy(draft.url)[:MAX_TITLE] or draft.name,
        publisher=draft.publisher or host_of(reply.url).removeprefix("www."),
        pictures=distinct([*draft.pictures, *pictures]),
    )
