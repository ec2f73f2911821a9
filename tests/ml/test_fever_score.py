import json
from pathlib import Path

import pytest
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from ml.labels import LABELS, Label
from ml.metrics.fever import Case, score

S, R, NEI = LABELS
A, B, C = ("A", 0), ("B", 1), ("C", 2)


def test_a_case_worked_by_hand():
    cases = [
        Case(S, [frozenset([A, B]), frozenset([C])], S, [A, B]),  # right; precision 1
        Case(S, [frozenset([A, B])], S, [A, C]),  # half a group is no evidence; precision 1/2
        Case(R, [frozenset([A])], S, [A, B, C, ("D", 0)]),  # wrong label; precision 1/4
        Case(R, [frozenset([A])], None, []),  # a failed row; precision 1
        Case(NEI, [frozenset([(None, None)])], NEI, [A]),  # needs no evidence
    ]
    assert score(cases) == pytest.approx((2 / 5, 3 / 5, 11 / 16, 1 / 2, 11 / 19))


def test_only_the_first_five_sentences_count(tmp_path, capsys):
    gold = {"label": "SUPPORTS", "evidence": [[[1, 1, "A", 5]]]}
    guess = {"predicted_label": "SUPPORTS", "predicted_evidence": [["A", n] for n in range(6)]}
    files = [Path(tmp_path, "gold.jsonl"), Path(tmp_path, "guess.jsonl")]
    for file, row in zip(files, [gold, guess], strict=True):
        file.write_text(json.dumps(row))
    call_command("score", *files)
    assert json.loads(capsys.readouterr().out) == {
        "fever_score": 0,
        "accuracy": 1,
        "precision": 0,
        "recall": 0,
        "f1": 0,
    }


pointers = st.sampled_from([A, B, C])
groups = st.lists(st.frozensets(pointers, min_size=1), min_size=1, max_size=3)
cases = st.lists(
    st.builds(Case, st.sampled_from(Label), groups, st.sampled_from(Label), st.lists(pointers)), min_size=1
)


@given(cases)
def test_bounds_and_order(sample):
    scores = score(sample)
    assert 0 <= scores.fever_score <= scores.accuracy <= 1
    assert score(sample[::-1]) == pytest.approx(scores)
    assert score([Case(c.label, c.groups, c.label, list(c.groups[0])) for c in sample]).fever_score == 1
