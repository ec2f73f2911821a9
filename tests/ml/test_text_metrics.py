"""SARI and ROUGE, against figures worked by hand and published ones."""

import json

import pytest
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from ml.metrics.rouge import rouge_l, rouge_n
from ml.metrics.sari import sari

SENTENCES = st.lists(st.sampled_from(["a", "b", "c", "d", "e"]), max_size=9).map(" ".join)


def test_sari_of_a_half_right_edit_worked_by_hand():
    """Of the 1-grams, "a" and "b" are kept where "a" and "c" should be; nothing longer is rightly kept."""
    keep, add, delete = sari("a b c", "a b x", "a y c x")
    assert keep == pytest.approx(0.5 / 4)
    # 1-grams: x is added, of x and y. No longer n-gram that was added is wanted.
    assert add == pytest.approx((2 / 3) / 4)
    # Deleting "c" is wrong. Deleting "b c" and "a b c" is right, and there are no 4-grams.
    assert delete == pytest.approx(2 / 4)


def test_a_perfect_edit_scores_one_and_no_edit_scores_only_for_keeping():
    source, reference = "The old bridge at Orla closed in May.", "The old bridge at Orla opened in May."
    assert sari(source, reference.upper(), reference) == (1, 1, 1)
    assert sari(source, source, reference)[1:] == (0, 0)


def test_rouge_l_on_lins_example():
    """Lin 2004, section 3.1."""
    reference = "police killed the gunman"
    assert rouge_l("police kill the gunman", reference).f1 == 0.75
    assert rouge_l("the gunman kill police", reference).f1 == 0.5
    assert rouge_n("the gunman kill police", reference, 2).recall == pytest.approx(1 / 3)


def test_rouge_counts_a_repeated_word_only_as_often_as_the_reference_has_it():
    assert rouge_n("The the the cat!", "the cat sat", 1) == pytest.approx((2 / 4, 2 / 3))


@given(SENTENCES, SENTENCES, SENTENCES)
def test_scores_stay_within_bounds(source, output, reference):
    assert all(0 <= part <= 1 for part in sari(source, output, reference))
    assert rouge_l(output, reference) == rouge_l(reference, output)[::-1]
    assert rouge_l(output, reference).recall <= rouge_n(output, reference, 1).recall <= 1


def test_the_score_command_counts_a_missing_correction_as_no_change(tmp_path, capsys):
    true, false = "The old bridge opened in May.", "The old bridge opened in June."
    gold = [
        {"claim": c, "label": label, "reference": true} for c, label in [(true, "SUPPORTS"), *[(false, "REFUTES")] * 2]
    ]
    for name, rows in {"gold": gold, "made": [{"correction": text} for text in (None, true, None)]}.items():
        (tmp_path / name).write_text("\n".join(map(json.dumps, rows)))
    call_command("score", tmp_path / "gold", tmp_path / "made")
    figures = json.loads(capsys.readouterr().out)
    assert [figures[name] for name in ("exact", "sari_add", "true_claims_left_alone")] == [0.5, 0.5, 1]
    assert figures["rouge_1"] == pytest.approx((1 + 5 / 6) / 2, abs=1e-6)
