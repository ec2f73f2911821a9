"""The labelled sets, and scoring on them without ever scoring a row that was fitted on."""

import argparse
import json
import runpy
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.harness import in_process, report, rows
from benchmarks.invented import invented
from benchmarks.mismatched import mismatched
from ml.checker import Checker, Question
from ml.labels import Label
from ml.retrieval.passages import Shelf
from ml.retrieval.titles import subject
from ml.runtime.model import Model
from ml.verification.calibration import Calibration
from ml.verification.fitting import Example, fit
from ml.verification.verdict import Verdict

Row = dict[str, Any]
# Under each fold, the one fitted without it. Under None, the one fitted on everything.
Calibrations = dict[int | None, Calibration]

FOLDS = 5
CREDIT = (
    "FEVER's paper dev set (Thorne et al. 2018), FEVER-Symmetric (Schuster et al. 2019), Fool Me Twice (Eisenschlos "
    "et al. 2021) and Factcheck-Bench (Wang et al. 2023), each labelled by its own annotators; and Fool Me Twice "
    "claims paired by program with other claims' evidence"
)


@dataclass(frozen=True)
class Source:
    """A set with no `weight` is not fitted on. Rows of one `family` stay in one fold."""

    rows: list[Row]
    weight: float = 0
    excuse: float = 0
    family: Callable[[Row], object] | None = None

    def fold(self, row: Row) -> int | None:
        return zlib.crc32(str(self.family(row)).encode()) % FOLDS if self.family else None


def sources(data: Path) -> dict[str, Source]:
    def original(row: Row) -> str:
        return str(row["id"])[: -7 if row["id"] > 10**7 else None]

    def page(row: Row) -> str:
        return row["documents"][0]["title"]

    fooling = rows(data / "fool-me-twice.jsonl")
    return {
        "tune": Source(rows(data / "fever/tune.jsonl"), weight=1),
        "fever": Source(rows(data / "fever/dev.jsonl")),
        "symmetric": Source(rows(data / "symmetric.jsonl"), weight=1, family=original),
        "fool-me-twice": Source(fooling, weight=1, family=page),
        "mismatched": Source(mismatched(fooling), weight=1, family=page),
        # Its labels say whether a claim is true, and its passages often do not show that.
        "revisions": Source(rows(data / "revisions.jsonl"), 1, 0.7, lambda row: sorted(subject(row["claim"]))),
        "newsroom": Source(rows(data / "newsroom.jsonl")),
        "invented": Source(invented()),
    }


def remember(model: Model) -> None:
    """The folds and the ablations read mostly the same pairs."""
    engine, known = model.engine, dict[tuple[int, ...], np.ndarray]()

    def remembering(encodings: Sequence[Any]) -> np.ndarray:
        if new := {key: e for e in encodings if (key := tuple(e.ids)) not in known}:
            known.update(zip(new, engine(list(new.values())), strict=True))
        return np.array([known[tuple(encoding.ids)] for encoding in encodings])

    model.engine = remembering


@dataclass(frozen=True)
class Bench:
    checker: Checker
    shelves: list[Shelf]
    sets: dict[str, Source]
    scorer: Callable[[list[Row], list[Row]], dict[str, float]]

    def calibrated(self, calibration: Calibration) -> Checker:
        return replace(self.checker, panel=replace(self.checker.panel, calibration=calibration))

    def check(self, claims: Sequence[Row], calibration: Calibration, *, stances: bool = False) -> list[Verdict]:
        from factdesk.checks.predicting import batches, question

        asked = (question(row, []) if "documents" in row else Question(row["claim"], self.shelves) for row in claims)
        checker = self.calibrated(calibration)
        return [verdict for batch in batches(asked) for verdict in checker.check(batch, stances=stances)]

    def calibrations(self) -> Calibrations:
        examples = [
            (source.fold(row), Example(verdict.features, Label(row["label"]), source.weight, source.excuse))
            for source in self.sets.values()
            if source.weight
            for row, verdict in zip(source.rows, self.check(source.rows, self.checker.panel.calibration), strict=True)
            if verdict.features is not None
        ]
        names = [verifier.model.manifest.identity for verifier in self.checker.panel.verifiers]
        return {
            held: fit(names, CREDIT, [example for fold, example in examples if held is None or fold != held])
            for held in (None, *range(FOLDS))
        }

    def score(self, name: str, calibrations: Calibrations) -> dict[str, float]:
        from factdesk.checks.predicting import success

        source, predictions = self.sets[name], []
        for held, calibration in calibrations.items():
            claims = [row for row in source.rows if source.fold(row) == held]
            verdicts = self.check(claims, calibration)
            predictions += [{"id": row["id"]} | success(v) for row, v in zip(claims, verdicts, strict=True)]
        return self.scorer(source.rows, json.loads(json.dumps(predictions)))

    def report(self, calibrations: Calibrations, variant: str) -> None:
        for name, source in self.sets.items():
            if source.family or not source.weight:
                report(f"{variant}, {name}", **self.score(name, calibrations))


def parser(description: str | None) -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(description=description)
    made.add_argument("data", type=Path)
    made.add_argument("bench", type=Path, help="holds the scorer, score.py")
    made.add_argument("--collection", default="wiki", help="holds FEVER's pages")
    made.add_argument("--save", action="store_true", help="replace the shipped parameters")
    return made


@contextmanager
def open_bench(options: argparse.Namespace) -> Iterator[Bench]:
    with in_process(options.collection) as (checker, shelves):
        for model in (checker.ranker, checker.embedder, *(verifier.model for verifier in checker.panel.verifiers)):
            remember(model)
        yield Bench(checker, shelves, sources(options.data), runpy.run_path(str(options.bench / "score.py"))["score"])
