"""Everything that touches PDFium."""

import ctypes
import io
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from statistics import fmean
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from factdesk.corpus.readers.drafts import Picture
from factdesk.corpus.readers.pictures import around, picture, worth_keeping
from ml.vision.ocr import read_texts

# The share of a page's height, at the top and at the bottom, where running headers sit.
MARGIN = 0.12
OCR_PIXELS = 2000
# A scan often carries a stamp or a page number as real text.
LITTLE_TEXT = 100
CAPTION_DEPTH, NEARBY_DEPTH = 40, 120
# PDFium joins a word that was hyphenated at a line's end, and leaves one of these in the join.
LINE_END_HYPHEN = re.compile("[\x02\ufffe]")
DIGIT_BEFORE_DIGIT = re.compile(r"[\d.](?=\d)")


class PdfPage(NamedTuple):
    place: str
    lines: list[str]
    in_margins: set[str]


def read_page(page: Any, number: int) -> PdfPage | Image.Image:
    """A scan comes back as its picture, for `read_scan`."""
    with closing(page.get_textpage()) as text:
        lines = lines_of(with_superscripts(text))
        if sum(map(len, lines)) < LITTLE_TEXT and is_scan(page):
            with closing(page.render(scale=OCR_PIXELS / max(page.get_size()))) as bitmap:
                return bitmap.to_pil().copy()
        _, bottom, _, top = page.get_bbox()
        depth = MARGIN * (top - bottom)
        margins = [text.get_text_bounded(bottom=top - depth), text.get_text_bounded(top=bottom + depth)]
    return PdfPage(f"page {number}", lines, set(lines_of("\n".join(margins))))


def with_superscripts(text: Any) -> str:
    """A footnote's mark or a power, which would otherwise become one more digit of the figure before it."""

    def origin(position: int) -> tuple[float, float]:
        index = raw.FPDFText_GetCharIndexFromTextIndex(text, position)
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        return x.value, y.value

    def marked(digit: re.Match[str]) -> str:
        (x, y), (next_x, next_y) = origin(digit.start()), origin(digit.end())
        # A step to the right and clearly up. On a page that is turned, every step is only up.
        return f"{digit[0]}^" if 0 < 0.2 * (next_x - x) < next_y - y < 2 * (next_x - x) else digit[0]

    return DIGIT_BEFORE_DIGIT.sub(marked, text.get_text_range())


def lines_of(text: str) -> list[str]:
    return [" ".join(line.split()) for line in LINE_END_HYPHEN.sub("-\n", text).splitlines() if line.strip()]


def images_of(page: Any) -> Iterator[Any]:
    return page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])


def is_scan(page: Any) -> bool:
    width, height = page.get_size()
    boxes = [image.get_bounds() for image in images_of(page)]
    return sum((right - left) * (top - bottom) for left, bottom, right, top in boxes) > 0.5 * width * height


def read_scan(image: Image.Image, number: int) -> PdfPage:
    found = read_texts(image)
    margins = {line.text for line in found if not MARGIN < fmean(y for _, y in line.outline) < 1 - MARGIN}
    return PdfPage(f"page {number}, read by OCR", [line.text for line in found], margins)


def page_pictures(page: Any, number: int) -> Iterator[Picture | None]:
    """The caption is the text directly below. A scanned page is not a picture in the document."""
    if is_scan(page):
        return
    for image in images_of(page):
        with suppress(pdfium.PdfiumError, OSError, ValueError), closing(page.get_textpage()) as text:
            if worth_keeping(*image.get_px_size()):
                left, bottom, right, top = image.get_bounds()
                slack = (right - left) / 2
                below = lines_of(text.get_text_bounded(left - slack, bottom - CAPTION_DEPTH, right + slack, bottom))
                caption = below[:1] + [line for line in below[1:2] if line[0].islower()]
                data = io.BytesIO()
                image.extract(data, fb_format="png")
                above = lines_of(text.get_text_bounded(left - slack, top, right + slack, top + NEARBY_DEPTH))
                further = lines_of(text.get_text_bounded(left - slack, bottom - NEARBY_DEPTH, right + slack, bottom))
                nearby = around(" ".join(above), " ".join(further[len(caption) :]))
                yield picture(data.getvalue(), " ".join(caption), nearby, f"page {number}")
