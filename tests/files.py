"""Real files for the tests, made by libraries other than the ones that read them where that is possible."""

import io
import zipfile
from pathlib import Path

import docx
import openpyxl
import pypdfium2
import reportlab
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

pdfmetrics.registerFont(ttfonts.TTFont("Vera", Path(reportlab.__file__).parent / "fonts/Vera.ttf"))


def saved(save):
    buffer = io.BytesIO()
    save(buffer)
    return buffer.getvalue()


def png(colour="teal", size=(120, 90)):
    return saved(lambda file: Image.new("RGB", size, colour).save(file, "PNG"))


def pdf(*pages, header="", password=None):
    """A page is its lines. A line that is bytes is an image."""

    def write(file):
        canvas = Canvas(file, encrypt=password)
        for number, lines in enumerate(pages, 1):
            canvas.setFont("Vera", 11)
            if header:
                canvas.drawString(72, 810, header)
                canvas.drawString(280, 30, f"Page {number} of {len(pages)}")
            height = 720
            for line in lines:
                if isinstance(line, bytes):
                    height -= 90
                    canvas.drawImage(ImageReader(io.BytesIO(line)), 72, height)
                else:
                    canvas.drawString(72, height, line)
                height -= 16
            canvas.showPage()
        canvas.save()

    return saved(write)


def scanned(original):
    """The same pages as pictures, with no text in them."""
    first, *rest = (page.render(scale=2).to_pil().convert("L") for page in pypdfium2.PdfDocument(original))
    return saved(lambda file: first.save(file, "PDF", resolution=144, save_all=True, append_images=rest))


def word(fill):
    document = docx.Document()
    fill(document)
    return saved(document.save)


def workbook(**sheets):
    """A cell is a value, or a value and its number format."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for r, row in enumerate(rows, 1):
            for c, cell in enumerate(row, 1):
                value, shown = cell if isinstance(cell, tuple) else (cell, None)
                written = sheet.cell(r, c, value)
                written.number_format = shown or written.number_format
    return saved(book.save)


def zipped(members):
    def write(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)

    return saved(write)


def article(title, *paragraphs, figure=""):
    body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return f"""<!doctype html><html><head><meta charset="utf-8"><title>{title}</title>
    <meta property="og:site_name" content="The Orla Post"><meta name="author" content="Mina Holt">
    <meta property="article:published_time" content="2026-03-04T09:00:00Z"></head><body>
    <nav><a href="/">Home</a> <a href="/sport">Sport</a> <img src="/logo.png" alt="Logo"></nav>
    <article><h1>{title}</h1>{body}{figure}
    <p>The harbour board meets on the first Monday of each month, and its meetings are open to the public.
    Agendas are pinned up in the old customs house a week beforehand, beside the tide tables.</p>
    <p>Readers who want to comment can write to the clerk, who reads out a selection of letters at the start.</p>
    </article><footer>Subscribe today. Copyright 2019.</footer></body></html>""".encode()
