"""The summaries: what they recall, whether they are enough to decide on, and whether they keep both sides."""

import random
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from benchmarks.bench import Bench, Row, open_bench, parser
from benchmarks.harness import report, rows
from ml.labels import Label
from ml.summarization.arranging import arrange
from ml.summarization.choosing import WEIGHTS, Merits
from ml.summarization.pool import gather
from ml.summarization.summarizer import Summarizer
from ml.summarization.summary import Case, Summary

CONFLICTS, UNRELATED = 100, 4
STEPS, WORTH_A_STEP = (0.3, 0.6, 1.6, 3), 0.2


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


def fit(bench: Bench, claims: list[Row]) -> Merits:
    """One weight at a time, up or down, for as long as the recall rises."""
    from factdesk.checks.predicting import question, success
    from factdesk.checks.summary_text import plain, worded

    questions = [question(row, []) for row in claims]
    verdicts = bench.checker.check(questions, stances=True)
    cases = [Case.of(asked, v) for asked, v in zip(questions, verdicts, strict=True)]
    pools, summarizer = [gather(bench.checker, case) for case in cases], Summarizer(bench.checker)

    def recalled(weights: Merits) -> float:
        made = []
        for row, verdict, case, pool in zip(claims, verdicts, cases, pools, strict=True):
            summary = Summary(arrange(case, summarizer.quotes(case, pool, weights)))
            text = worded(summary, success(verdict) | {"label": verdict.label})
            made.append({"id": row["id"], "summary": plain(text.paragraphs, text.unknown)})
        return bench.scorer(claims, made)["key_evidence_recall"]

    def around(weights: Merits) -> list[Merits]:
        return [
            weights._replace(**{name: round(value * by, 2)})
            for name, value in weights._asdict().items()
            for by in STEPS
        ]

    best = WEIGHTS
    while recalled(better := max(around(best), key=recalled)) > recalled(best) + WORTH_A_STEP:
        best = better
    return best


def enough_to_decide(bench: Bench, name: str, claims: list[Row]) -> None:
    made = predicted(claims, "summary")
    alone = [row | {"documents": [{"text": own["summary"]}]} for row, own in zip(claims, made, strict=True)]
    before, after = (bench.scorer(claims, each)["accuracy"] for each in (made, predicted(alone)))
    report(name, rows=len(claims), with_documents=before, with_summary=after, kept=100 * after / before)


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


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--limit", type=int, help="of the rows of each set of claims")
    arguments.add_argument("--fit", action="store_true", help="only find the weights for choosing sentences")
    options = arguments.parse_args()
    pages = rows(options.data / "summaries.jsonl")
    with open_bench(options) as bench:
        if options.fit:
            report("weights", **fit(bench, pages[: len(pages) // 2])._asdict())
            return
        recall(bench, pages)
        both_sides(conflicts(bench.sets["symmetric"].rows, bench.sets["fool-me-twice"].rows, seed=1))
        for name in ("newsroom", "fool-me-twice"):
            enough_to_decide(bench, name, bench.sets[name].rows[: options.limit])


if __name__ == "__main__":
    main()
