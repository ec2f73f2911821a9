"""FEVER quality and speed, by command and in the browser, beside a baseline in the same run."""

import argparse
import json
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import fmean, quantiles
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.harness import manage, report, rows, server, throwaway_home
from benchmarks.ingest import one_more


def figures(scorer: Path, gold: Path, predictions: Path) -> dict[str, Any]:
    scores = json.loads(subprocess.check_output([sys.executable, scorer, gold, predictions]))
    return scores | {"seconds": fmean(row["seconds"] for row in rows(predictions))}


def in_browser(claims: list[str]) -> list[tuple[str | None, float, float]]:
    """Each claim's label, and the seconds from pressing Enter to the frames that show it and the summary."""
    results = []
    with server() as link, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(link)
        password = secrets.token_hex()
        for name, value in {"name": "A", "email": "a@example.org", "new_password1": password}.items():
            page.fill(f"#id_{name}", value)
        page.fill("#id_new_password2", password)
        page.keyboard.press("Enter")
        page.wait_for_url("**/claims/")
        home = page.url
        for claim in claims:
            page.goto(home)
            page.fill("#id_text", claim)
            started = time.perf_counter()
            page.keyboard.press("Enter")
            shown = page.wait_for_function("() => document.querySelector('.suggestion[data-label]')?.dataset.label")
            verdict = time.perf_counter() - started
            page.wait_for_function("() => document.querySelector('#summary :is(.side, .open)')")
            results.append((shown.json_value(), verdict, time.perf_counter() - started))
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds wiki-pages/ and dev.jsonl")
    parser.add_argument("bench", type=Path, help="holds the baseline, stock.py, and the scorer, score.py")
    parser.add_argument("--limit", type=int, default=1500)
    parser.add_argument("--in-browser", type=int, default=100, metavar="N")
    options = parser.parse_args()
    gold, scorer = options.data / "dev.jsonl", options.bench / "score.py"

    with throwaway_home() as home:
        ingest = ("ingest", options.data / "wiki-pages", "--collection", "wiki")
        predict = ("predict", gold, home / "ours.jsonl", "--collection", "wiki", "--limit", options.limit)
        report("ingest", **manage(*ingest))
        manage(*predict)
        ours = figures(scorer, gold, home / "ours.jsonl")
        report("without vectors", **ours)

        baseline = [options.bench / "stock.py", gold, home / "stock.jsonl", f"--limit={options.limit}"]
        subprocess.run([sys.executable, *baseline], check=True)
        stock = figures(scorer, gold, home / "stock.jsonl")
        report("stock", **stock, times_slower=stock["seconds"] / ours["seconds"])

        report("vectors", **manage(*ingest, "--vectors"))
        manage(*predict)
        report("with vectors", **figures(scorer, gold, home / "ours.jsonl"))

        seen = in_browser([row["claim"] for row in rows(gold)[: min(options.in_browser, options.limit)]])
        same = sum(
            label == row["predicted_label"] for (label, *_), row in zip(seen, rows(home / "ours.jsonl"), strict=False)
        )
        _, seconds, until_summary = zip(*seen, strict=True)
        report("browser", claims=len(seen), same=same, seconds=fmean(seconds), p95=quantiles(seconds, n=20)[-1])
        report("browser, with the summary", seconds=fmean(until_summary))

        report("one more document", **one_more(options.data / "wiki-pages", home, "wiki"))


if __name__ == "__main__":
    main()
