"""Letting each claim's reasoning be written alone, while the verifiers read for all claims at once.

A line of reasoning is a generator. It yields the readings that it needs next, and is sent their results.
"""

from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np

from ml.pages import Sentence
from ml.verification.verifier import Verifier

Result = TypeVar("Result")


class Reading(NamedTuple):
    verifier: Verifier
    evidence: tuple[Sentence, ...]
    claim: str


Asking = Generator[Sequence[Reading], list[np.ndarray], Result]


def answer_all(lines: Sequence[Asking[Result]]) -> list[Result]:
    results: dict[int, Result] = {}
    known: dict[Reading, np.ndarray] = {}
    waiting: dict[int, Sequence[Reading] | None] = dict.fromkeys(range(len(lines)))
    while waiting:
        for number, asked in list(waiting.items()):
            line = lines[number]
            try:
                waiting[number] = next(line) if asked is None else line.send([known[reading] for reading in asked])
            except StopIteration as end:
                results[number] = end.value
                del waiting[number]
        known |= read([reading for asked in waiting.values() for reading in asked or () if reading not in known])
    return [results[number] for number in range(len(lines))]


def read(readings: Sequence[Reading]) -> dict[Reading, np.ndarray]:
    def by(verifier: Verifier) -> dict[Reading, np.ndarray]:
        own = [reading for reading in dict.fromkeys(readings) if reading.verifier is verifier]
        return dict(zip(own, verifier.read([(r.evidence, r.claim) for r in own]), strict=True))

    # Side by side: one long reading by the larger verifier would leave the other cores idle.
    with ThreadPoolExecutor() as pool:
        return {key: row for rows in pool.map(by, {r.verifier for r in readings}) for key, row in rows.items()}
