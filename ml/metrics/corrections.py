"""How close corrections come to their references. A claim with no correction counts as left unchanged."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple, Self

from ml.labels import Label
from ml.metrics.rouge import rouge_l, rouge_n
from ml.metrics.sari import sari, tokens


class Case(NamedTuple):
    label: Label
    claim: str
    output: str
    reference: str

    @classmethod
    def from_rows(cls, gold: Mapping[str, Any], prediction: Mapping[str, Any]) -> Self:
        texts = gold["claim"], prediction["correction"] or gold["claim"], gold["reference"]
        return cls(Label(gold["label"].upper()), *map(str.strip, texts))


def measures(case: Case) -> dict[str, float]:
    label, claim, output, reference = case
    if label != Label.REFUTES:
        return {"true_claims_left_alone": tokens(output) == tokens(claim)} if label == Label.SUPPORTS else {}
    edit = sari(claim, output, reference)
    return {
        "sari": edit.final,
        **{f"sari_{part}": value for part, value in edit._asdict().items()},
        **{f"rouge_{n}": rouge_n(output, reference, n).f1 for n in (1, 2)},
        "rouge_l": rouge_l(output, reference).f1,
        "exact": tokens(output) == tokens(reference),
    }


def score(cases: Sequence[Case]) -> dict[str, float]:
    """All but `true_claims_left_alone` are means over the false claims."""
    rows = [measures(case) for case in cases]
    return {name: fmean(row[name] for row in rows if name in row) for name in sorted(set().union(*rows))}
