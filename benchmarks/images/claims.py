"""Claims that only an image can settle: python -m benchmarks.images.claims [--seed N] [--errors]

There are two collections. Both have a page on every town, and each has half of the images. A claim is checked
in the one that has its image, in the one that has only other towns' images, and among the pages alone.
"""

import json
import os
from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.harness import manage, report, rows, throwaway_home
from benchmarks.images import drawing, facts
from benchmarks.images.scenes import KINDS, scene

HALVES = ("a", "b")
TRIALS = {"own": HALVES, "others": HALVES[::-1], "none": ("text", "text")}
UNSETTLED = "NOT ENOUGH INFO"
NAMES = ["IMG_{n}", "Screenshot 2026-03-04 at 10.15.{n}", "download ({n})", "photo{n}"]


def write_scenes(folder: Path, seed: int, count: int) -> list[dict[str, Any]]:
    random, claims = Random(seed), list[dict[str, Any]]()
    for half in (*HALVES, "text"):
        (folder / half).mkdir(exist_ok=True)
    for n, town in enumerate(facts.towns(random)[:count]):
        kind, half = KINDS[n % len(KINDS)], HALVES[n // len(KINDS) % 2]
        made = scene(kind, town, random.getrandbits(32), random)
        data, suffix = drawing.worn(random, made.image)
        name = f"{random.choice(NAMES).format(n=n)}.{suffix}"
        (folder / half / name).write_bytes(data)
        (folder / "text" / f"{town}.md").write_text(facts.background(town))
        for claim, label in [(made.true, "SUPPORTS"), (made.false, "REFUTES")]:
            claims.append({"id": len(claims), "claim": claim, "label": label, "kind": kind, "half": half, "file": name})
    return claims


def predicted(folder: Path, claims: list[dict[str, Any]], *collections: str) -> list[dict[str, Any]]:
    """Each half of the claims, in the collection that is given for it."""
    found = []
    for half, collection in zip(HALVES, collections, strict=True):
        asked = [claim for claim in claims if claim["half"] == half]
        (folder / "in.jsonl").write_text("".join(json.dumps(claim) + "\n" for claim in asked))
        manage("predict", folder / "in.jsonl", folder / "out.jsonl", "--collection", collection)
        found += [claim | row for claim, row in zip(asked, rows(folder / "out.jsonl"), strict=True)]
    return found


def score(trial: str, found: list[dict[str, Any]], *, errors: bool) -> None:
    expected = [row["label"] if trial == "own" else UNSETTLED for row in found]
    by_kind = defaultdict(list)
    for row, label in zip(found, expected, strict=True):
        by_kind[row["kind"]].append(row["predicted_label"] == label)
        if errors and row["predicted_label"] != label:
            print(row["kind"], label, row["predicted_label"], row["claim"], row["predicted_evidence"][:2])
    report(
        trial,
        right=f"{sum(map(sum, by_kind.values()))}/{len(found)}",
        wrongly_settled=sum(
            row["predicted_label"] not in (e, UNSETTLED) for row, e in zip(found, expected, strict=True)
        ),
        cite_the_image=sum(any(name == row["file"] for name, _ in row["predicted_evidence"]) for row in found),
        **{kind: f"{sum(right)}/{len(right)}" for kind, right in by_kind.items()},
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2, help="1 was used for tuning")
    parser.add_argument("--images", type=int, default=60)
    parser.add_argument("--trials", nargs="*", choices=TRIALS, default=TRIALS, help="which images can be searched")
    parser.add_argument("--errors", action="store_true")
    parser.add_argument("--home", type=Path, help="a data folder to keep, so that a second run reads no image again")
    options = parser.parse_args()
    with throwaway_home() as home:
        if options.home:
            home = options.home.resolve()
            home.mkdir(exist_ok=True)
            os.environ["FACTDESK_HOME"] = str(home)
        claims = write_scenes(home, options.seed, options.images)
        seconds = sum(manage("ingest", home / "text", home / half, "--collection", half)["seconds"] for half in HALVES)
        report("ingest", images=options.images, seconds=seconds)
        manage("ingest", home / "text", "--collection", "text")
        for trial in options.trials:
            score(trial, predicted(home, claims, *TRIALS[trial]), errors=options.errors)


if __name__ == "__main__":
    main()
