"""The summaries: what they recall, whether they are enough to decide on, and whether they keep both sides."""

import random
import time
import tracemalloc
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from benchmarks.bench import Bench, Row, open_bench, parser
from benchmarks.harness import report, rows
from ml.labels import Label

CONFLICTS, UNRELATED = 100, 4


def predicted(claims: Sequence[Row], *extras: str) -> list[Row]:
    from factdesk.checks.predicting import batches, predict

    made = [prediction for batch in batches(claims) for prediction in predict(batch, [], extras=extras)]
    return [{"id": row["id"]} | prediction for row, prediction in zip(claims, made, strict=True)]


def recall(bench: Bench, claims: list[Row]) -> None:
    """The weights were chosen on the first half."""
    made, half = predicted(claims, "summary"), len(claims) // 2
    for name, part in {"first half": slice(half), "second half": slice(half, None)}.items():
        scores = bench.scorer(claims[part], made[part])
        words = fmean(len(row["summary"].split()) for row in made[part])
        report(name, rows=scores["rows"], key_evidence_recall=scores["key_evidence_recall"], words=words)


def enough_to_decide(bench: Bench, name: str, claims: list[Row]) -> None:
    made = predicted(claims, "summary")
    alone = [row | {"documents": [{"text": own["summary"]}]} for row, own in zip(claims, made, strict=True)]
    before, after = (bench.scorer(claims, each) for each in (made, predicted(alone)))
    report(name, documents=before, summary=after, kept=100 * after["accuracy"] / before["accuracy"])


def conflicts(symmetric: Sequence[Row], others: Sequence[Row], seed: int) -> list[Row]:
    """Each claim with its true and its counterfactual evidence, among documents on other things."""
    chance, sides = random.Random(seed), defaultdict[str, dict[str, str]](dict)
    for row in symmetric:
        sides[row["claim"]][row["label"]] = row["documents"][0]["text"]
    made: list[Row] = []
    for claim in chance.sample([claim for claim, texts in sides.items() if len(texts) == 2], CONFLICTS):
        documents = [{"title": f"Report {n}", "text": text} for n, text in enumerate(sides[claim].values())]
        documents += [row["documents"][0] for row in chance.sample(others, UNRELATED)]
        made.append({"id": len(made), "claim": claim, "documents": chance.sample(documents, len(documents))})
    return made


def both_sides(claims: list[Row]) -> None:
    from factdesk.checks.summary_text import SIDES

    made = predicted(claims, "summary")
    quoted = [{"Report 0", "Report 1"} <= {title for title, _ in row["summary_evidence"]} for row in made]
    opposed = [all(SIDES[side] in row["summary"] for side in (Label.SUPPORTS, Label.REFUTES)) for row in made]
    report("conflicts", rows=len(made), both_quoted=sum(quoted), marked_as_opposed=sum(opposed))


def growth(claims: list[Row]) -> None:
    pages = list({page["text"]: page for row in claims for page in row["documents"]}.values())
    for count in (10, 30, 100):
        row = claims[-1] | {"documents": [*claims[-1]["documents"], *pages][:count]}
        started = time.perf_counter()
        predicted([row], "summary")
        seconds = time.perf_counter() - started
        tracemalloc.start()
        predicted([row], "summary")
        words = sum(len(page["text"].split()) for page in row["documents"])
        report(f"{count} documents", words=words, seconds=seconds, peak_mb=tracemalloc.get_traced_memory()[1] / 2**20)
        tracemalloc.stop()


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--limit", type=int, help="of the rows of each set of claims")
    options = arguments.parse_args()
    pages = rows(options.data / "summaries.jsonl")
    with open_bench(options) as bench:
        recall(bench, pages)
        both_sides(conflicts(bench.sets["symmetric"].rows, bench.sets["fool-me-twice"].rows, seed=1))
        for name in ("newsroom", "fool-me-twice"):
            enough_to_decide(bench, name, bench.sets[name].rows[: options.limit])


if __name__ == "__main__":
    main()
