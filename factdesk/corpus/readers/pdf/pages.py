"""Everything that touches PDFium."""

import io
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any, NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from factdesk.corpus.readers.drafts import Picture
from factdesk.corpus.readers.pictures import picture, worth_keeping

# The share of a page's height, at the top and at the bottom, where running headers sit.
MARGIN = 0.12
OCR_PIXELS = 2000
# A scan often carries a stamp or a page number as real text.
LITTLE_TEXT = 100
CAPTION_DEPTH = 40
# PDFium joins a word that was hyphenated at a line's end, and leaves one of these in the join.
LINE_END_HYPHEN = re.compile("[\x02\ufffe]")


class PdfPage(NamedTuple):
    place: str
    lines: list[str]
    in_margins: set[str]


def read_page(page: Any, number: int) -> PdfPage:
    with closing(page.get_textpage()) as text:
        lines = lines_of(text.get_text_range())
        if sum(map(len, lines)) < LITTLE_TEXT and is_scan(page):
            return scanned(page, number)
        _, bottom, _, top = page.get_bbox()
        depth = MARGIN * (top - bottom)
        margins = [text.get_text_bounded(bottom=top - depth), text.get_text_bounded(top=bottom + depth)]
    return PdfPage(f"page {number}", lines, set(lines_of("\n".join(margins))))


def lines_of(text: str) -> list[str]:
    return [" ".join(line.split()) for line in LINE_END_HYPHEN.sub("-\n", text).splitlines() if line.strip()]


def images_of(page: Any) -> Iterator[Any]:
    return page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])


def is_scan(page: Any) -> bool:
    width, height = page.get_size()
    boxes = [image.get_bounds() for image in images_of(page)]
    return sum((right - left) * (top - bottom) for left, bottom, right, top in boxes) > 0.5 * width * height


def scanned(page: Any, number: int) -> PdfPage:
    # Imported late: most PDFs never need its models.
    from ml.vision.ocr import read_lines

    found = read_lines(page.render(scale=OCR_PIXELS / max(page.get_size())).to_pil())
    margins = {line.text for line in found if not MARGIN < line.height < 1 - MARGIN}
    return PdfPage(f"page {number}, read by OCR", [line.text for line in found], margins)


def page_pictures(page: Any, number: int) -> Iterator[Picture | None]:
    """The caption is the text directly below. A scanned page is not a picture in the document."""
    if is_scan(page):
        return
    for image in images_of(page):
        with suppress(pdfium.PdfiumError, OSError, ValueError), closing(page.get_textpage()) as text:
            if worth_keeping(*image.get_px_size()):
                left, bottom, right, _ = image.get_bounds()
                slack = (right - left) / 2
                below = lines_of(text.get_text_bounded(left - slack, bottom - CAPTION_DEPTH, right + slack, bottom))
                caption = below[:1] + [line for line in below[1:2] if line[0].islower()]
                data = io.BytesIO()
                image.extract(data, fb_format="png")
                yield picture(data.getvalue(), " ".join(caption), f"page {number}")
