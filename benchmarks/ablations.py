"""What each part contributes: the same claims, with that part switched off. Nothing is fitted again."""

import random
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import replace
from math import inf
from typing import Any
from unittest.mock import patch

from benchmarks.bench import Bench, Calibrations, Row
from benchmarks.harness import report
from ml.checker import Question
from ml.retrieval.passages import Hit, find_passages
from ml.retrieval.titles import MIN_MISSPELT, names
from ml.verification.calibration import Calibration

Switch = AbstractContextManager[Any]


def silent(*_: object) -> Generator[Any, Any, dict[Any, Any]]:
    """A cross-check that asks nothing and finds nothing."""
    yield from ()
    return {}


@contextmanager
def only(route: str) -> Iterator[None]:
    def find(*arguments: Any) -> list[Hit]:
        hits = [hit for hit in find_passages(*arguments) if route in hit.routes]
        return [replace(hit, link=hit.link * (route == "title"), fused=0, routes={route}) for hit in hits]

    with ExitStack() as stack:
        stack.enter_context(patch("ml.checker.find_passages", find))
        stack.enter_context(patch("ml.checker.second_hops", return_value=[]))
        stack.enter_context(patch("ml.retrieval.passages.ENOUGH_COVERAGE", inf))
        yield


def retrievers() -> dict[str, Switch]:
    return {
        "everything": nullcontext(),
        "BM25 alone": only("words"),
        "titles alone": only("title"),
        "dense alone": only("meaning"),
        "fused, no second hop": patch("ml.checker.second_hops", return_value=[]),
        "no guesses at names": patch("ml.retrieval.titles.guesses", return_value=[]),
    }


def reasoning() -> dict[str, Switch]:
    return {
        "no second hop": patch("ml.checker.second_hops", return_value=[]),
        "no antecedents": patch("ml.retrieval.candidates.antecedent", return_value=None),
        "no parts": patch("ml.checker.split_claim", return_value=[]),
        "no figures": patch("ml.verification.weighing.compare_figures", silent),
        "no names": patch("ml.verification.weighing.other_subject", silent),
        "no hearsay": patch("ml.verification.weighing.discount_hearsay", silent),
        "no debunks": patch("ml.verification.weighing.heed_denial", silent),
        "no conflicts": patch("ml.verification.weighing.conflict", silent),
        "no second reading": patch("ml.verification.weighing.is_unsure", return_value=False),
    }


def misspelt(claims: list[Row]) -> list[Row]:
    """Two neighbouring letters of the first long name change places."""
    chance, made = random.Random(0), []
    for row in claims:
        if name := next((n for n in names(row["claim"]) if len(n) >= MIN_MISSPELT and n in row["claim"]), None):
            at = chance.randrange(1, len(name) - 1)
            slip = name[:at] + name[at + 1] + name[at] + name[at + 2 :]
            made.append(row | {"claim": row["claim"].replace(name, slip)})
    return made


def recall(bench: Bench, claims: list[Row]) -> float:
    claims = [row for row in claims if row["label"] != "NOT ENOUGH INFO"]
    briefs = bench.checker.briefs([Question(row["claim"], bench.shelves) for row in claims])
    found = [
        {"id": row["id"], "predicted_label": row["label"], "probabilities": {"SUPPORTS": 1, "REFUTES": 0}}
        | {"predicted_evidence": [(sentence.name, sentence.line) for sentence in brief.shown]}
        for row, brief in zip(claims, briefs, strict=True)
    ]
    return bench.scorer(claims, found)["evidence_recall"]


def ablate(bench: Bench, calibrations: Calibrations) -> None:
    fever = bench.sets["fever"].rows
    for name, switch in retrievers().items():
        with switch:
            report(name, recall=recall(bench, fever), recall_misspelt=recall(bench, misspelt(fever[:600])))
    for name, switch in reasoning().items():
        with switch:
            bench.report(calibrations, name)
    bench.report(dict.fromkeys(calibrations, Calibration()), "no calibration")
