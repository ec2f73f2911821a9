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
from statistics import mean
from typing import Any

from benchmarks.harness import manage, report, rows, throwaway_home
from benchmarks.images import drawing, facts
from benchmarks.images.scenes import KINDS, scene

HALVES = ("a", "b")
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


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2, help="1 was used for tuning")
    parser.add_argument("--images", type=int, default=60)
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
        seen, unseen = (predicted(home, claims, *names) for names in (HALVES, HALVES[::-1]))
        imageless = predicted(home, claims, "text", "text")
    by_kind = defaultdict(list)
    for row in seen:
        by_kind[row["kind"]].append(row["predicted_label"] == row["label"])
    report(
        "with the image",
        claims=len(seen),
        right=mean(row["predicted_label"] == row["label"] for row in seen),
        opposite=mean(row["predicted_label"] not in (row["label"], "NOT ENOUGH INFO") for row in seen),
        cites_the_image=mean(any(name == row["file"] for name, _ in row["predicted_evidence"]) for row in seen),
        **{kind: f"{sum(right)}/{len(right)}" for kind, right in by_kind.items()},
    )
    for step, found in [("with other towns' images", unseen), ("with no image", imageless)]:
        report(step, not_enough_info=mean(row["predicted_label"] == "NOT ENOUGH INFO" for row in found))
    if options.errors:
        for row in [*seen, *(row | {"label": "NOT ENOUGH INFO"} for row in unseen + imageless)]:
            if row["predicted_label"] != row["label"]:
                print(row["kind"], row["label"], row["predicted_label"], row["claim"], row["predicted_evidence"][:2])


if __name__ == "__main__":
    main()
