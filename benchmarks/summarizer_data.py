"""Writes examples for `train_summarizer`, and others to tune and to test on, which share no subject with them."""

import argparse
import gzip
import json
import random
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from benchmarks import pictures
from benchmarks.harness import report, rows
from factdesk.common.text import tidy
from factdesk.corpus.readers.fever_text import plain_sentence
from ml.labels import LABELS, Label
from ml.summarization.perceiver.examples import Example, Pair, from_pairs, subject

# Time on a CPU goes with a summary's length, so longer evidence is left out.
MOST_WORDS = 40
CLAIMS_A_PICTURE = 4
WITHOUT_PICTURE = 0.1


def gzipped(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def pair(row: dict[str, Any], evidence: Iterable[str]) -> Pair:
    return Pair(row["claim"], Label(row["label"]), tuple(dict.fromkeys(map(plain_sentence, evidence))))


def held_out(data: Path) -> dict[str, list[Pair]]:
    """FEVER's dev claims, which the verifier was not trained on, each with its first set of evidence."""
    lines = {
        (tidy(page["id"]), line.split("\t")[0]): line.split("\t")[1]
        for file in sorted((data / "wiki-pages").glob("*.gz"))
        for page in gzipped(file)
        for line in page["lines"].split("\n")
        if "\t" in line
    }
    return {
        name: [
            pair(row, (lines[tidy(page), str(line)] for *_, page, line in row["evidence"][0] if page))
            for row in rows(data / file)
        ]
        for name, file in {"tune": "tune.jsonl", "test": "dev.jsonl"}.items()
    }


def apart(pairs: list[Pair], others: list[Pair]) -> list[Pair]:
    subjects, sentences = {subject(other.claim) for other in others}, {t for other in others for t in other.evidence}
    return [row for row in pairs if subject(row.claim) not in subjects and sentences.isdisjoint(row.evidence)]


def balanced(pairs: list[Pair], count: int, chance: random.Random) -> list[dict[str, Any]]:
    short = [example for example in from_pairs(pairs, chance) if len(example.summary.split()) <= MOST_WORDS]
    by_label: list[list[Example]] = [[example for example in short if example.label == label] for label in LABELS]
    return [example._asdict() for three in zip(*by_label, strict=False) for example in three][:count]


def picture_rows(folder: Path, name: str, firms: list[str], count: int, chance: random.Random) -> list[dict[str, Any]]:
    """A training picture serves several claims, since reading it costs more than learning from it."""
    is_training = name == "train"
    total = -(-count // CLAIMS_A_PICTURE) if is_training else count
    drawn = [pictures.draw(folder, f"images/{name}-{at}.jpg", chance) for at in range(total)]
    made = [pictures.claim_about(drawn[at % total], chance.choice(firms), chance) for at in range(count)]
    return [pictures.unseen(row) if is_training and chance.random() < WITHOUT_PICTURE else row for row in made]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds train-pairs.jsonl.gz, tune.jsonl, dev.jsonl and wiki-pages/")
    parser.add_argument("output", type=Path)
    parser.add_argument("--train", type=int, default=2400, metavar="N", help="examples of each kind")
    parser.add_argument("--test", type=int, default=300, metavar="N")
    options = parser.parse_args()
    (options.output / "images").mkdir(parents=True, exist_ok=True)

    pairs = held_out(options.data)
    train = [pair(row, row["evidence_text"]) for row in gzipped(options.data / "train-pairs.jsonl.gz")]
    pairs["train"] = apart(train, pairs["tune"] + pairs["test"])
    pairs["tune"] = apart(pairs["tune"], pairs["test"])
    firms = pictures.firms(random.Random(0))
    for name, own in {"test": firms[:300], "tune": firms[300:500], "train": firms[500:]}.items():
        count = options.train if name == "train" else options.test
        fever = balanced(pairs[name], count, random.Random(f"fever {name}"))
        drawn = picture_rows(options.output, name, own, count, random.Random(f"pictures {name}"))
        kinds = {"fever": fever, "pictures": drawn}
        if name == "test":
            kinds["distracted"] = [row | {"images": other["images"]} for row, other in zip(fever, drawn, strict=False)]
        for kind, made in kinds.items():
            (options.output / f"{kind}-{name}.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in made))
            report(f"{kind}-{name}", rows=len(made), subjects=len({subject(row["claim"]) for row in made}))


if __name__ == "__main__":
    main()
