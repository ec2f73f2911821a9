import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from statistics import quantiles
from typing import Any, TypeVar

import pypdfium2 as pdfium

from factdesk.corpus.readers.drafts import MB, Draft, Source, Unreadable
from factdesk.corpus.readers.pdf.cleaning import body_lines, rejoin_words
from factdesk.corpus.readers.pdf.pages import PdfPage, page_pictures, read_page, read_scan
from factdesk.corpus.readers.pictures import distinct
from factdesk.corpus.readers.sentences import number_sentences, unwrap

Result = TypeVar("Result")

MAX_PDF = 200 * MB
MAX_PAGES = 5000
# PDFium is not thread-safe, and a worker may be reading several files.
PDFIUM = threading.Lock()
# What programs put in the title when nobody chose one.
NOT_A_TITLE = ("microsoft ", "untitled", "(anonymous)", "about:blank", "powerpoint presentation")


def read_pdf(source: Source) -> Iterator[Draft]:
    data = source.read(MAX_PDF)
    with opened(data) as (pdf, length):
        if length > MAX_PAGES:
            raise Unreadable(f"it has {length:,} pages, and the limit is {MAX_PAGES:,}")
        pages = []
        for number, page in each_page(pdf, length, read_page):
            pages.append(page if isinstance(page, PdfPage) else read_scan(page, number))
            source.report(0.9 * number / length)
        found = each_page(pdf, length, lambda page, number: list(page_pictures(page, number)))
        pictures = distinct(picture for _, on_page in found for picture in on_page)
        with PDFIUM:
            title, author = pdf.get_metadata_value("Title"), pdf.get_metadata_value("Author")
    lines = body_lines(pages)
    # A line is full when it is nearly as long as the document's longer ones, however wide its columns are.
    full = 0.7 * quantiles([len(line.text) for line in lines], n=4)[-1] if len(lines) > 1 else 0
    sentences = number_sentences(unwrap(rejoin_words(lines), max(full, 25)))
    title = "" if title.lower().startswith(NOT_A_TITLE) else title
    yield source.draft(title, sentences, author=author, pictures=pictures)


def open_pdf(data: bytes) -> Any:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise Unreadable("it is encrypted; save a copy without the password") from None
        raise Unreadable(
            "it is damaged or cut short" if b"%PDF-" in data[:1024] else "it is not really a PDF"
        ) from None


@contextmanager
def opened(data: bytes) -> Iterator[tuple[Any, int]]:
    with PDFIUM:
        pdf = open_pdf(data)
        length = len(pdf)
    try:
        yield pdf, length
    finally:
        with PDFIUM:
            pdf.close()


def each_page(pdf: Any, length: int, read: Callable[[Any, int], Result]) -> Iterator[tuple[int, Result]]:
    """Each is closed at once, so that memory does not grow and another file can take its turn."""
    for number in range(1, length + 1):
        try:
            with PDFIUM, closing(pdf[number - 1]) as page:
                result = read(page, number)
        except pdfium.PdfiumError:
            raise Unreadable(f"page {number} is damaged") from None
        yield number, result
