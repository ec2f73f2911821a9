import threading
from collections.abc import Iterator
from contextlib import closing
from statistics import quantiles
from typing import Any

import pypdfium2 as pdfium

from factdesk.corpus.readers.drafts import MB, Draft, Picture, Source, Unreadable
from factdesk.corpus.readers.pdf.cleaning import body_lines, rejoin_words
from factdesk.corpus.readers.pdf.pages import page_pictures, read_page
from factdesk.corpus.readers.pictures import distinct
from factdesk.corpus.readers.sentences import number_sentences, unwrap

MAX_PDF = 200 * MB
MAX_PAGES = 5000
# PDFium is not thread-safe, and a worker may be reading several files.
PDFIUM = threading.Lock()
# What programs put in the title when nobody chose one.
NOT_A_TITLE = ("microsoft ", "untitled", "about:blank", "powerpoint presentation")


def read_pdf(source: Source) -> Iterator[Draft]:
    data = source.read(MAX_PDF)
    with PDFIUM, closing(open_pdf(data)) as pdf:
        if len(pdf) > MAX_PAGES:
            raise Unreadable(f"it has {len(pdf):,} pages, and the limit is {MAX_PAGES:,}")
        pages = []
        for number, page in each_page(pdf):
            pages.append(read_page(page, number))
            source.report(0.9 * number / len(pdf))
        pictures = distinct(all_pictures(pdf))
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


def each_page(pdf: Any) -> Iterator[tuple[int, Any]]:
    """Closed as it goes, so that memory does not grow with the pages."""
    for index in range(len(pdf)):
        try:
            page = pdf[index]
        except pdfium.PdfiumError:
            raise Unreadable(f"page {index + 1} is damaged") from None
        with closing(page):
            yield index + 1, page


def all_pictures(pdf: Any) -> Iterator[Picture | None]:
    for number, page in each_page(pdf):
        yield from page_pictures(page, number)
