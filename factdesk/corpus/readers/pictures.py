"""Deciding which of a document's images are worth keeping."""

from collections.abc import Iterable

from factdesk.common.text import tidy
from factdesk.corpus.readers.drafts import MB, Blob, Picture
from ml.vision.pixels import MAX_PIXELS, ImageError, opened

# Anything smaller is a bullet, a rule or a tracking pixel.
MIN_SIDE = 64
MAX_PICTURE = 20 * MB
MAX_TOTAL = 200 * MB
MAX_CAPTION = 1000
# Characters, on each side.
NEARBY = 300


def worth_keeping(width: int, height: int) -> bool:
    return min(width, height) >= MIN_SIDE and width * height <= MAX_PIXELS


def picture(data: bytes, caption: str, nearby: str = "", place: str = "") -> Picture | None:
    """A damaged or unusual image is left out. It must not cost the document its text."""
    try:
        with opened(data) as image:
            if len(data) > MAX_PICTURE or not worth_keeping(*image.size):
                return None
            return Picture(Blob(f"image.{image.format}".lower(), data), tidy(caption)[:MAX_CAPTION], place, nearby)
    except ImageError:
        return None


def around(before: str, after: str) -> str:
    """The whole words nearest to an image."""
    before, after = tidy(before[-10 * NEARBY :]), tidy(after[: 10 * NEARBY])
    before = before if len(before) <= NEARBY else f"…{before[-NEARBY:].partition(' ')[2]}"
    after = after if len(after) <= NEARBY else f"{after[:NEARBY].rpartition(' ')[0]}…"
    return f"{before} {after}".strip()


def distinct(pictures: Iterable[Picture | None]) -> list[Picture]:
    """A logo on every page is kept once."""
    kept: dict[str, Picture] = {}
    total = 0
    for found in filter(None, pictures):
        if found.blob.sha256 not in kept:
            kept[found.blob.sha256] = found
            total += len(found.blob.content)  # type: ignore[arg-type]
        if total > MAX_TOTAL:
            break
    return list(kept.values())
