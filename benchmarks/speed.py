"""Seconds a claim beside the stock pipeline's, on the sets whose claims bring their own documents."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks.harness import manage, report, rows, throwaway_home

SETS = ["symmetric", "fool-me-twice", "newsroom", "revisions"]


def compare(name: str, claims: list[dict[str, Any]], stock: Path, home: Path, *options: str) -> None:
    source, ours, theirs = (home / file for file in ("in", "ours", "stock"))
    source.write_text("\n".join(map(json.dumps, claims)))
    manage("predict", source, ours, *options)
    subprocess.run([sys.executable, stock, source, theirs, *options], check=True)
    # Where corrections are asked for, a row that got none has been spared that work.
    mine, base = (fmean(r["seconds"] for r in rows(path) if r.get("correction", True)) for path in (ours, theirs))
    report(name, rows=len(claims), seconds=mine, stock=base, times_as_fast=base / mine)


def growth(claims: list[dict[str, Any]], home: Path) -> None:
    """One claim's summary, with more and more web pages around its own."""
    pages = list({page["text"]: page for row in claims for page in row["documents"]}.values())
    for count in (10, 30, 100):
        (home / "in").write_text(json.dumps(claims[0] | {"documents": pages[:count]}))
        peak_mb = manage("predict", home / "in", home / "ours", "--with", "summary")["peak_mb"]
        words = sum(len(page["text"].split()) for page in pages[:count])
        report(f"{count} documents", words=words, seconds=rows(home / "ours")[0]["seconds"], peak_mb=peak_mb)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("bench", type=Path, help="holds the baseline, stock.py")
    parser.add_argument("--limit", type=int, default=64)
    options = parser.parse_args()
    stock, correcting = options.bench / "stock.py", ("--with", "correction")
    with throwaway_home() as home:
        for name in SETS:
            compare(name, rows(options.data / f"{name}.jsonl")[: options.limit], stock, home)
        # A batch shares its time out evenly, so the claims that get a correction are timed on their own.
        source = options.data / "corrections.jsonl"
        manage("predict", source, home / "all", "--limit", 3 * options.limit, *correcting)
        corrected = [row for row, made in zip(rows(source), rows(home / "all"), strict=False) if made["correction"]]
        compare("corrections", corrected, stock, home, *correcting)
        pages = rows(options.data / "summaries.jsonl")
        compare("summaries", pages[: options.limit // 4], stock, home, "--with", "summary")
        growth(pages, home)


if __name__ == "__main__":
    main()
