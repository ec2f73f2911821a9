"""How the time and memory of `ingest` grow: with a PDF's pages, with a corpus, and with what a collection holds."""

import argparse
import gzip
import io
import json
import random
import re
import textwrap
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

from django.core.management import call_command
from reportlab.pdfgen.canvas import Canvas

from benchmarks.harness import manage, report, throwaway_home
from factdesk.corpus.readers.fever_text import plain_sentence
from factdesk.launcher.cli import database, set_up_django

LINES_PER_PAGE = 45
ADDITIONS = 30


def read_pages(folder: Path) -> list[dict[str, Any]]:
    shards = (gzip.decompress(shard.read_bytes()) for shard in sorted(folder.iterdir()))
    return [page for shard in shards for line in shard.splitlines() if (page := json.loads(line))["id"]]


def write_corpus(path: Path, pages: list[dict[str, Any]], times: int) -> None:
    """The same sentences, dealt out again under new titles."""
    sentences = [text for page in pages for row in page["lines"].split("\n") if (text := row.partition("\t")[2])]
    choose = random.Random(0).choice
    with gzip.open(path, "wt", compresslevel=1) as file:
        for copy in range(times):
            for page in pages:
                length = len(re.findall(r"\t[^\n]", page["lines"]))
                lines = "\n".join(f"{n}\t{choose(sentences)}" for n in range(length))
                print(json.dumps({"id": f"{page['id']}_{copy}", "lines": lines}), file=file)


def write_pdf(path: Path, pages: list[dict[str, Any]], length: int) -> None:
    lines = (line for page in pages for line in textwrap.wrap(plain_sentence(page["text"]), 90))
    canvas = Canvas(str(path))
    for number in range(1, length + 1):
        canvas.drawString(50, 815, f"A long report, page {number}")
        for row, line in enumerate(islice(lines, LINES_PER_PAGE)):
            canvas.drawString(50, 760 - 15 * row, line)
        canvas.showPage()
    canvas.save()


def one_more(folder: Path, home: Path, large: str) -> dict[str, float]:
    """Median seconds to read, store, index and embed one document, there and in a collection of 100 pages."""
    pages = read_pages(folder)
    write_corpus(home / "hundred.jsonl.gz", pages[:100], 1)
    manage("ingest", home / "hundred.jsonl.gz", "--collection", "small")
    seconds: dict[str, list[float]] = {"small": [], large: []}
    set_up_django()
    with database():
        for number, page in enumerate(pages[-ADDITIONS:]):
            path = home / f"note-{number}.txt"
            path.write_text(plain_sentence(page["text"]))
            for name, taken in seconds.items():
                started = time.perf_counter()
                call_command("ingest", path, collection=name, stdout=io.StringIO())
                taken.append(time.perf_counter() - started)
    small, big = map(median, seconds.values())
    return {"small": small, "large": big, "ratio": big / small}


KINDS = {"pdf": (write_pdf, [50, 500, 5000]), "jsonl.gz": (write_corpus, [1, 10])}


def write_input(kind: str, size: int, folder: Path, path: Path) -> None:
    KINDS[kind][0](path, read_pages(folder), size)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, help="a folder of FEVER wiki-pages, as .jsonl.gz")
    parser.add_argument("--only", choices=KINDS)
    options = parser.parse_args()
    # Inputs are written by another process: on Linux, a command's peak memory starts from its parent's.
    with throwaway_home() as home, ProcessPoolExecutor(1) as pool:
        for kind in [options.only] if options.only else KINDS:
            for size in KINDS[kind][1]:
                path = home / f"{size}.{kind}"
                pool.submit(write_input, kind, size, options.pages, path).result()
                report(path.name, **manage("ingest", path, "--collection", path.name))


if __name__ == "__main__":
    main()
