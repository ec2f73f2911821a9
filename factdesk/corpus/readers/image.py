"""An image file: a document with no text until a worker has read it."""

from collections.abc import Iterator

from PIL import Image, ImageSequence
from PIL.ExifTags import Base

from factdesk.common.text import tidy
from factdesk.corpus.readers.drafts import MB, Blob, Draft, Picture, Source, Unreadable
from factdesk.corpus.readers.pictures import MAX_CAPTION
from ml.vision.exif import read_exif
from ml.vision.pixels import ImageError, opened, refuse_huge

MAX_IMAGE = 50 * MB
MAX_PAGES = 200
SMALLEST_SIDE = 16


def read_image(source: Source) -> Iterator[Draft]:
    blob = Blob(tidy(source.name), source.read(MAX_IMAGE))
    try:
        with opened(source.data) as image:
            caption = tidy(read_exif(image).description)[:MAX_CAPTION]
            place = "first frame" if image.format != "MPO" and getattr(image, "is_animated", False) else ""
            frames = list(pages_of(image))
    except ImageError as error:
        raise Unreadable(str(error)) from None
    if len(frames) == 1:
        pictures = [Picture(blob, caption, "" if image.format == "TIFF" else place, frame=frames[0], is_whole=True)]
    else:
        pictures = [Picture(blob, caption, f"page {n}", frame=frame) for n, frame in enumerate(frames, 1)]
    yield source.draft("", [], pictures=pictures)


def pages_of(image: Image.Image) -> Iterator[int]:
    """Each is decoded, because a file that is cut short still has a good header."""
    for frame, page in enumerate(ImageSequence.Iterator(image) if image.format == "TIFF" else [image]):
        if frame >= MAX_PAGES:
            raise Unreadable(f"it has more than the limit of {MAX_PAGES} pages")
        # The lowest bit marks a thumbnail of another page.
        if frame and page.getexif().get(Base.NewSubfileType, 0) & 1:
            continue
        refuse_huge(page)
        if min(page.size) < SMALLEST_SIDE:
            raise Unreadable(f"it is only {page.width} by {page.height} pixels, which is too small to read")
        page.load()
        yield frame
