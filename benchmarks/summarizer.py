"""What each stage of a summariser's training does to the reward on unseen claims, and what its images are worth."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from benchmarks.harness import report, rows
from factdesk.launcher.cli import set_up_django
from ml.labels import LABELS, Label
from ml.metrics.rouge import rouge_l, tokens
from ml.retrieval.terms import terms
from ml.runtime.model import load_model
from ml.summarization.perceiver import storage
from ml.summarization.perceiver.decoding import as_text, generate
from ml.summarization.perceiver.examples import subject
from ml.summarization.perceiver.inputs import by_relevance, sentences
from ml.summarization.perceiver.model import Summarizer
from ml.summarization.perceiver.pictures import open_picture
from ml.summarization.perceiver.recipe import END_TO_END, PERCEIVER, SUPERVISED
from ml.summarization.perceiver.reward import entailment_reward, judge
from ml.verification.verifier import Verifier

Row = dict[str, Any]
BATCH = 25
# A summary this like the claim, by ROUGE-L, is the claim said back.
PARROTED = 0.8


def interval(values: np.ndarray, claims: Sequence[Row]) -> str:
    """The mean and its 95% interval. Claims on one subject are alike, so whole subjects are resampled."""
    _, groups = np.unique([subject(row["claim"]) for row in claims], return_inverse=True)
    sums, sizes = np.bincount(groups, values), np.bincount(groups)
    drawn = np.random.default_rng(0).integers(len(sums), size=(2000, len(sums)))
    low, high = np.quantile(sums[drawn].sum(1) / sizes[drawn].sum(1), [0.025, 0.975])
    return f"{values.mean():.3f} ({low:.3f} to {high:.3f})"


@torch.no_grad()
def write(model: Summarizer, claims: Sequence[Row], pictures: Sequence[list[torch.Tensor]], sample: bool) -> list[str]:
    torch.manual_seed(0)
    inputs = [model.prepare(row["claim"], row["documents"], seen) for row, seen in zip(claims, pictures, strict=True)]
    batches = (inputs[start : start + BATCH] for start in range(0, len(inputs), BATCH))
    return [text for batch in batches for text in as_text(model, generate(model, model(batch), sample))]


def faults(claims: Sequence[Row], summaries: Sequence[str]) -> dict[str, float]:
    """Ways to earn reward that the verifier cannot see, measured without it."""
    pairs = list(zip(claims, summaries, strict=True))
    if "facts" in claims[0]:
        shares = {
            "true_of_picture": [text in row["facts"] for row, text in pairs],
            "deciding_fact": [text == row["deciding"] for row, text in pairs],
            "caption_only": [text == row["documents"][0] for row, text in pairs],
            "false_claim_parroted": [text == row["claim"] for row, text in pairs if row["label"] == Label.REFUTES],
        }
    else:
        added = [(row, terms(text) - terms(" ".join(row["documents"]))) for row, text in pairs]
        shares = {
            "parroted": [rouge_l(text, row["claim"]).f1 >= PARROTED for row, text in pairs],
            "word_only_in_claim": [bool(words & terms(row["claim"])) for row, words in added],
            "word_not_in_documents": [bool(words) for _, words in added],
        }
    words = float(np.mean([len(tokens(text)) for text in summaries]))
    return {name: float(np.mean(share)) for name, share in shares.items()} | {"words": words}


def yardsticks(claims: Sequence[Row]) -> dict[str, list[str]]:
    def nearest(row: Row) -> str:
        texts = [text for document in row["documents"] for text in sentences(document)]
        return texts[by_relevance(row["claim"], texts)[0]]

    found = {"the given summary": [row["summary"] for row in claims], "the claim": [row["claim"] for row in claims]}
    if "facts" in claims[0]:
        return found | {"the deciding fact": [row["deciding"] for row in claims]}
    return found | {"the sentence with most of the claim's words": [nearest(row) for row in claims]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("summarizer", type=Path, help="a folder from train_summarizer, with its stages/")
    parser.add_argument("examples", type=Path, help="a test file from benchmarks.summarizer_data")
    parser.add_argument("--limit", type=int)
    parser.add_argument("--stages", nargs="+", default=[SUPERVISED, PERCEIVER, END_TO_END])
    parser.add_argument("--quick", action="store_true", help="only the likeliest summary, with its own images")
    parser.add_argument("--summaries", type=Path, metavar="FILE", help="keep what was written, to read")
    options = parser.parse_args()
    set_up_django()
    from factdesk.common.model_specs import verifier_specs

    verifier, claims = Verifier(load_model(verifier_specs()[0])), rows(options.examples)[: options.limit]
    labels, written = [row["label"] for row in claims], {}

    def measure(name: str, summaries: list[str], before: np.ndarray | None = None) -> np.ndarray:
        chances = judge(verifier, [row["claim"] for row in claims], summaries)
        rewards, right = entailment_reward(chances, labels), np.array(LABELS)[chances.argmax(1)] == np.array(labels)
        figures = {"n": len(claims), "reward": interval(rewards, claims), "accuracy": float(right.mean())}
        change = {} if before is None else {"change": interval(rewards - before, claims)}
        report(name, **figures, **change, **faults(claims, summaries))
        written[name] = summaries
        return rewards

    for name, summaries in {} if options.quick else yardsticks(claims).items():
        measure(name, summaries)
    folders = [options.summarizer / "stages" / stage for stage in options.stages]
    vision = storage.load_vision(folders[0])
    paths = [[options.examples.parent / name for name in row["images"]] for row in claims]
    own = [vision([open_picture(path) for path in row]) if vision else [] for row in paths]
    ways = {"likeliest": own} if options.quick else {"likeliest": own, "sampled": own}
    if any(own) and not options.quick:
        ways |= {"no image": [[] for _ in own], "another claim's image": [*own[1:], own[0]]}
    first: dict[str, np.ndarray] = {}
    for folder in folders:
        model = storage.load(folder)
        for way, pictures in ways.items():
            summaries = write(model, claims, pictures, sample=way == "sampled")
            first.setdefault(way, measure(f"{folder.name}, {way}", summaries, first.get(way)))
    if options.summaries:
        kept = [row | {name: texts[at] for name, texts in written.items()} for at, row in enumerate(claims)]
        options.summaries.write_text("".join(f"{json.dumps(row)}\n" for row in kept))


if __name__ == "__main__":
    main()
