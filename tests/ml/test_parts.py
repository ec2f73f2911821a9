import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.verification.parts import split_claim


@pytest.mark.parametrize(
    ("claim", "parts"),
    [
        ("Ann was born in Leeds and has two sons.", "Ann was born in Leeds. | Ann has two sons."),
        ("Ann is a cellist, but she lives in York", "Ann is a cellist. | Ann lives in York."),
        ("The film was shot by Ann and edited by Bo.", "The film was shot by Ann. | The film was edited by Bo."),
        ("The pool, which opened in 2012, cost £4m.", "The pool opened in 2012. | The pool cost £4m."),
        ("Crime fell last year, and wages rose by 5%.", "Crime fell last year. | Wages rose by 5%."),
        ("Crime fell and wages doubled.", "Crime fell. | Wages doubled."),
        ("The pool opened in 2012. It cost £4m.", "The pool opened in 2012. | The pool cost £4m."),
        ("Orla lies in Tane, flows north and is long.", "Orla lies in Tane. | Orla flows north. | Orla is long."),
    ],
)
def test_a_compound_claim_is_split_into_whole_statements(claim, parts):
    assert " | ".join(split_claim(claim)) == parts


@pytest.mark.parametrize(
    "claim",
    [
        "Ann and Bo opened the pool.",
        "Ann wrote and directed the film.",
        "The film was written and directed by Ann.",
        "Ann is a cellist and composer.",
        "Ann denied that she took money and left the country.",
        "Ann did not take the money and run.",
        "Ann met a man who sang in Rome and lived in York.",
        "Ann wrote a book and it sold well.",
        "A law called The Flora and Fauna Act classified them as animals.",
        "Ann has published papers and notes on topics related to water.",
        "Dr. Farrow was born in St. Louis.",
        'Ann said "I came here and won the vote".',
    ],
)
def test_a_split_that_might_change_the_meaning_is_not_made(claim):
    assert split_claim(claim) == []


WORDS = ["Ann", "the", "pool", "and", "but", ",", ";", ".", "which", "was", "opened", "by", "it", "she", "(", "in", "4"]


@given(st.lists(st.sampled_from(WORDS), max_size=30).map(lambda words: re.sub(" ([,;.])", r"\1", " ".join(words))))
def test_parts_hold_only_the_claims_words(claim):
    words = set(re.findall(r"\w+", " ".join(split_claim(claim)).lower()))
    assert words <= set(re.findall(r"\w+", claim.lower()))
