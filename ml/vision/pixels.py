"""From a file's bytes to upright RGB pixels, and back to a file that says nothing else."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

FORMATS = ["JPEG", "PNG", "GIF", "WEBP", "TIFF", "BMP"]
MAX_PIXELS = 50_000_000
# JPEG's own limit.
MAX_SIDE = 65_000
# How Pillow's decoders say that a file is not what it should be.
DAMAGED = (OSError, ValueError, SyntaxError, EOFError, LookupError, TypeError, ArithmeticError, struct.error)
# What phones and sites save under a name that ends in .jpg.
OTHER_FORMATS = {b"ftyphei": "HEIC", b"ftypmif1": "HEIC", b"ftypavif": "AVIF", b"<svg": "SVG", b"%PDF-": "PDF"}
PALE = 200
PREVIEW_PIXELS = 300_000

# Of damaged EXIF, and of sizes that `refuse_huge` deals with.
warnings.filterwarnings("ignore", module=r"PIL\.")


class ImageError(Exception):
    """The message names the cause."""


@contextmanager
def opened(data: bytes, frame: int = 0) -> Iterator[Image.Image]:
    """Nothing is decoded until its size is known to be safe."""
    try:
        with Image.open(io.BytesIO(data), formats=FORMATS) as image:
            image.seek(frame)
            refuse_huge(image)
            yield image
    except Image.DecompressionBombError:
        raise ImageError(f"it has far more than the limit of {MAX_PIXELS // 10**6} million pixels") from None
    except UnidentifiedImageError:
        if other := next((name for mark, name in OTHER_FORMATS.items() if mark in data[:300]), None):
            raise ImageError(f"it is really in the {other} format; save it as a JPEG or PNG") from None
        raise ImageError("it is damaged, or not really a JPEG, PNG, WebP, GIF or TIFF image") from None
    except DAMAGED as error:
        raise ImageError(f"the image is damaged or cut short ({str(error)[:100]})") from None


def refuse_huge(image: Image.Image) -> None:
    if image.width * image.height > MAX_PIXELS or max(image.size) > MAX_SIDE:
        raise ImageError(
            f"it is {image.width:,} by {image.height:,} pixels, and the limit is {MAX_PIXELS // 10**6} million "
            f"in all and {MAX_SIDE:,} a side; save a smaller copy"
        )


def upright(image: Image.Image) -> Image.Image:
    """As a person sees it: turned as its EXIF says, with nothing transparent, and with no metadata."""
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith(("I", "F")):
        # Pillow would clip 16-bit greys to white.
        values = np.nan_to_num(np.asarray(image, np.float32))
        image = Image.fromarray((values.clip(0) * (255 / max(values.max(), 1e-9))).astype(np.uint8))
    if image.has_transparency_data:
        image = on_background(image.convert("RGBA"))
    flat = image.convert("RGB")
    flat.info = {}
    return flat


def on_background(image: Image.Image) -> Image.Image:
    """White lettering on nothing would vanish on white."""
    ink = ImageStat.Stat(image.convert("L"), image.getchannel("A"))
    sparse = ink.count[0] < image.width * image.height / 2
    background = "black" if sparse and ink.count[0] and ink.mean[0] > PALE else "white"
    return Image.alpha_composite(Image.new("RGBA", image.size, background), image)


def decode(data: bytes, frame: int = 0) -> Image.Image:
    with opened(data, frame) as image:
        return upright(image)


def within(image: Image.Image, pixels: int) -> Image.Image:
    """By area, not by the longer side, so that a long screenshot stays legible."""
    scale = (pixels / (image.width * image.height)) ** 0.5
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return image.resize(size, Image.Resampling.LANCZOS, reducing_gap=3) if scale < 1 else image


def encode(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=85)
    return buffer.getvalue()


def preview_of(image: Image.Image) -> bytes:
    return encode(within(image, PREVIEW_PIXELS))
