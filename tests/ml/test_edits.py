import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.correction.candidates import candidate, is_sound
from ml.correction.edits import Edit, Kind, apply, article_for, differences
from ml.correction.examples import distant, supervised
from ml.correction.grammar import NAME, main_verb
from ml.correction.masks import missing_words
from ml.correction.polarity import polarity_edits


def swap(claim, old, new):
    return (Edit(claim.index(old), claim.index(old) + len(old), new, Kind.FILL),)


@pytest.mark.parametrize(
    "text", ["an hour", "a university", "an 80s film", "an MP", "a US state", "a European", "an urn"]
)
def test_the_article_goes_by_sound(text):
    article, _, rest = text.partition(" ")
    assert article_for(rest) == article


def test_an_edit_mends_the_article_and_the_capital():
    assert apply("She is an American.", swap("She is an American.", "American", "Dane")) == "She is a Dane."
    assert apply("Cats purr.", swap("Cats purr.", "Cats", "lions")) == "Lions purr."


@pytest.mark.parametrize(
    ("claim", "turned"),
    [
        ("Ann did not write it.", "Ann wrote it."),
        ("Ann doesn't play chess.", "Ann plays chess."),
        ("Ann has never won any prizes.", "Ann has won prizes."),
        ("Ann has yet to win a prize.", "Ann has won a prize."),
        ("Ann failed to win.", "Ann won."),
        ("Ann can't swim.", "Ann can swim."),
        ("Ann is not an actor.", "Ann is an actor."),
        ("Orla has no airport.", "Orla has an airport."),
        ("Orla has no other name.", "Orla has another name."),
        ("Ann only writes poems.", "Ann writes poems."),
        ("Ann is the only architect in Orla.", "Ann is an architect in Orla."),
        ("Ann wrote the book.", "Ann did not write the book."),
        ("Ann has two sons.", "Ann does not have two sons."),
        ("Ann has won a prize.", "Ann has not won a prize."),
        ("Ann is a judge.", "Ann is not a judge."),
    ],
)
def test_a_claim_is_turned_over_grammatically(claim, turned):
    assert turned in [apply(claim, edits) for edits in polarity_edits(claim)]


def test_the_first_mask_is_what_the_evidence_lacks_with_its_whole_name():
    claim = "The hall was built by Ann Munro."
    start, end = missing_words(claim, "Tom Munro built the hall.")[0]
    assert claim[start:end] == "Ann Munro"


@pytest.mark.parametrize(("new", "sound"), [("Irish actor", True), ("actor", False), ("Irish actor actor", False)])
def test_cutting_the_false_part_out_or_repeating_a_word_is_no_correction(new, sound):
    claim = "Ann is a French actor."
    assert is_sound(claim, candidate(claim, swap(claim, "French actor", new)), "Ann is an Irish actor.") == sound


@pytest.mark.parametrize(
    ("claim", "verb"),
    [
        ("In May 1986, Ann Lee got married.", "got"),
        ("Poldark airs on BBC.", "airs"),
        ("Council plans were cut.", "were"),
    ],
)
def test_the_main_verb_is_found(claim, verb):
    assert claim[slice(*main_verb(claim))] == verb


def test_half_of_a_hyphenated_name_is_no_name():
    assert NAME.findall("It spread in sub-Saharan lands") == ["It"]


TEXT = st.lists(st.sampled_from(["a", "an", "not", "no", "only", "is", "did", "Ann's", "1,200", ".", "<", "é"])).map(
    " ".join
)


@given(TEXT, TEXT)
def test_differences_hold_both_texts_whole(old, new):
    pieces = differences(old, new)
    assert ("".join(a for a, _ in pieces), "".join(b for _, b in pieces)) == (old, new)


@given(TEXT)
def test_masks_and_edits_stay_inside_any_claim(claim):
    spans = missing_words(claim, "") + [edit[:2] for edits in polarity_edits(claim) for edit in edits]
    assert all(0 <= start <= end <= len(claim) for start, end in spans)


def test_a_distant_example_restores_the_claim_from_its_target():
    claim, made = "Ines Farrow plays the cello in Toronto.", set()
    for seed in range(20):
        [(source, target)] = distant(claim, "Evidence.", random.Random(seed))
        words = target.removeprefix("<extra_id_0> ").removesuffix("<extra_id_1>")
        assert source.replace("<extra_id_0>", words) == f"Evidence. {claim}"
        made.add(words)
    assert len(made) > 5


def test_a_supervised_example_asks_for_the_words_that_a_person_put_in():
    assert list(supervised("Ann was born in 1950 in Leeds.", "Ann was born in 1961 in York.", "E.")) == [
        ("E. Ann was born in <extra_id_0> in York.", "<extra_id_0> 1961<extra_id_1>"),
        ("E. Ann was born in 1961 in <extra_id_0>.", "<extra_id_0> York<extra_id_1>"),
    ]
