"""Prints the weights in ml/retrieval, fitted to the gold evidence of FEVER claims.

Each stage sees the earlier stages with the weights now in the code, so paste and run again until they settle.
"""

import argparse
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from benchmarks.harness import in_process, rows
from ml.pages import Sentence
from ml.retrieval.candidates import Signs, candidates
from ml.retrieval.evidence import HopOdds, RunnerUpSigns, hop_odds, runner_up_signs
from ml.retrieval.passages import Shelf, find_passages
from ml.retrieval.second_hop import BRIDGES, HopSigns, second_hops
from ml.retrieval.selection import rank, shortlist
from ml.runtime.model import Model

Examples = list[tuple[Any, Any]]


def pointers(*sentences: Sentence) -> set[tuple[str, int]]:
    return {(unicodedata.normalize("NFD", sentence.name), sentence.line) for sentence in sentences}


def gather(claims: Sequence[dict[str, Any]], searched: list[Shelf], ranker: Model) -> dict[str, Examples]:
    found: dict[str, Examples] = {name: [] for name in ("shortlist", "bonus", "runner_up", "hop", "hop_odds")}
    for row in claims:
        claim, groups = row["claim"], [{(page, line) for *_, page, line in group} for group in row["evidence"]]
        gold = set().union(*groups)
        pool = candidates(claim, find_passages(claim, searched))
        found["shortlist"].append(([c.signs for c in pool], [pointers(c.sentence) <= gold for c in pool]))
        listed = shortlist(pool, lambda _: True)
        [ranked] = rank(ranker, [claim], [listed])
        signs = {c.sentence: c.signs for c in listed}
        inputs = [(*signs[r.sentence], r.relevance) for r in ranked]
        found["bonus"].append((inputs, [pointers(r.sentence) <= gold for r in ranked]))
        complete = [any(g <= pointers(*(r.sentence for r in ranked[:n])) for g in groups) for n in range(9)]
        for place in range(BRIDGES, min(len(ranked), 8)):
            found["runner_up"].append((runner_up_signs(ranked, place), complete[place + 1] > complete[place]))
        hops = second_hops(claim, ranked, [shelf.lexical for shelf in searched])
        for hop, logits in zip(hops, ranker([(claim, hop.sentence.with_title()) for hop in hops]), strict=True):
            cited = any(pointers(hop.sentence, hop.bridge) <= group for group in groups if len(group) <= 3)
            found["hop"].append(((*hop.signs, 1), cited))
            found["hop_odds"].append((hop_odds(hop, logits[-1]), cited and not complete[BRIDGES]))
    return found


def softmax_weights(examples: Examples) -> np.ndarray:
    """Those that put most of each claim's probability on its gold sentences."""
    lists = [(signs, gold) for signs, gold in examples if any(gold)]
    signs, gold = (np.concatenate(column) for column in zip(*lists, strict=True))
    claim = np.repeat(range(len(lists)), [len(marks) for _, marks in lists])

    def loss(weights: np.ndarray) -> float:
        odds = np.exp(signs @ weights)
        return np.log(np.bincount(claim, odds) / np.bincount(claim, odds * gold)).mean()

    # No sign may count against a sentence.
    return minimize(loss, np.ones(signs.shape[1]), bounds=[(0, 20)] * signs.shape[1]).x


def logistic_weights(examples: Examples) -> np.ndarray:
    """The last sign is the constant."""
    signs, needed = zip(*examples, strict=True)
    model = LogisticRegression(C=3, max_iter=1000).fit(np.array(signs, float)[:, :-1], needed)
    return np.append(model.coef_[0], model.intercept_)


def report(found: dict[str, Examples]) -> None:
    *bonus, unit = softmax_weights(found["bonus"])
    print("SHORTLIST_WEIGHTS =", Signs(*softmax_weights(found["shortlist"]).round(1).tolist()))
    print("BONUS_WEIGHTS =", Signs(*(np.array(bonus) / unit).round(1).tolist()))
    print("HOP_WEIGHTS =", HopSigns(*logistic_weights(found["hop"])[:-1].round(1).tolist()))
    print("RUNNER_UP_WEIGHTS =", RunnerUpSigns(*logistic_weights(found["runner_up"]).round(1).tolist()))
    print("HOP_ODDS_WEIGHTS =", HopOdds(*logistic_weights(found["hop_odds"]).round(1).tolist()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("claims", type=Path, help="FEVER's tune.jsonl")
    parser.add_argument("--collection", default="wiki", help="holds their pages")
    options = parser.parse_args()
    verifiable = [row for row in rows(options.claims) if row["label"] != "NOT ENOUGH INFO"]
    with in_process(options.collection) as (checker, searched):
        report(gather(verifiable, searched, checker.ranker))


if __name__ == "__main__":
    main()
