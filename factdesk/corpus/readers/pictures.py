"""Deciding which of a document's images are worth keeping."""

import io
from collections.abc import Iterable

from PIL import Image

from factdesk.common.text import tidy
from factdesk.corpus.readers.drafts import MB, Blob, Picture

# Anything smaller is a bullet, a rule or a tracking pixel.
MIN_SIDE = 64
MAX_PIXELS = 50_000_000
MAX_PICTURE = 20 * MB
MAX_TOTAL = 200 * MB
MAX_CAPTION = 1000
SHOWN_BY_BROWSERS = {"JPEG": "jpg", "MPO": "jpg", "PNG": "png", "GIF": "gif", "WEBP": "webp"}
FORMATS = ["JPEG", "PNG", "GIF", "WEBP", "TIFF", "BMP"]


def worth_keeping(width: int, height: int) -> bool:
    return min(width, height) >= MIN_SIDE and width * height <= MAX_PIXELS


def picture(data: bytes, caption: str, place: str = "") -> Picture | None:
    """A damaged or unusual image is left out. It must not cost the document its text."""
    try:
        image = Image.open(io.BytesIO(data), formats=FORMATS)
        if len(data) > MAX_PICTURE or not worth_keeping(*image.size):
            return None
        extension = SHOWN_BY_BROWSERS.get(image.format or "")
        blob = Blob(f"image.{extension}", data) if extension else Blob("image.png", as_png(image))
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
    return Picture(blob, tidy(caption)[:MAX_CAPTION], place)


def as_png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.convert("RGB").save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()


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
