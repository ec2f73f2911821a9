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


def write_inputs(folder: Path, home: Path) -> None:
    pages = read_pages(folder)
    write_corpus(home / "hundred.jsonl.gz", pages[:100], 1)
    for times in (1, 10):
        write_corpus(home / f"{times}-times.jsonl.gz", pages, times)
    for length in (50, 500, 5000):
        write_pdf(home / f"{length}-pages.pdf", pages, length)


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


def one_more(home: Path, pages: list[dict[str, Any]]) -> dict[str, float]:
    """Median seconds to read, store, index and embed one document, in a process that is already running."""
    set_up_django()
    seconds: dict[str, list[float]] = {"small": [], "large": []}
    with database():
        for number, page in enumerate(pages[-ADDITIONS:]):
            path = home / f"note-{number}.txt"
            path.write_text(plain_sentence(page["text"]))
            for name, taken in seconds.items():
                started = time.perf_counter()
                call_command("ingest", path, collection=name, stdout=io.StringIO())
                taken.append(time.perf_counter() - started)
    return {name: median(taken) for name, taken in seconds.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path, help="a folder of FEVER wiki-pages, as .jsonl.gz")
    folder = parser.parse_args().pages

    with throwaway_home() as home:
        # In a process of its own: on Linux a command's peak memory starts from its parent's.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(write_inputs, folder, home).result()
        for name in ["50-pages.pdf", "500-pages.pdf", "5000-pages.pdf", "1-times.jsonl.gz", "10-times.jsonl.gz"]:
            report(name, **manage("ingest", home / name, "--collection", name))
        manage("ingest", home / "hundred.jsonl.gz", "--collection", "small")
        manage("ingest", folder, "--collection", "large", "--vectors")
        seconds = one_more(home, read_pages(folder))
        report("one more document", **seconds, ratio=seconds["large"] / seconds["small"])


if __name__ == "__main__":
    main()
