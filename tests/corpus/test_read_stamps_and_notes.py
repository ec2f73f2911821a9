import pytest
from PIL import ImageDraw

from ml.vision.notes import notes_in, unit_in
from tests.corpus.test_read_image_text import said
from tests.pictures import NOTICE, POOL, stamped, tabled, written

GYM = "The Orla gym opens at six every day."
HOMELESS = [["Town", "People"], ["Orla", "12"], ["Selford", "47"]]


@pytest.mark.parametrize(
    ("word", "at", "angle", "label"),
    [
        ("FALSE", (400, 320), 0, "FALSE"),
        ("FAKE NEWS", (400, 135), 0, "FAKE"),
        ("NOT TRUE", (400, 320), -8, "False"),
        ("HOAX", (630, 110), 25, "HOAX"),
        ("FAKE", (660, 100), -40, "FAKE"),
    ],
)
def test_a_stamp_labels_all_that_the_image_says(word, at, angle, label):
    assert list(said(stamped(written(NOTICE), word, at, angle))) == [f"{label}: {text}" for *_, text in NOTICE]


@pytest.mark.parametrize("angle", [0, 15, -30, 45])
@pytest.mark.parametrize("ink", ["red", "navy"])
def test_a_stamp_across_the_words_leaves_none_of_them_unlabelled(angle, ink):
    post = written([(40, 110, GYM), (40, 160, "Thank you all for your patience this year."), (40, 260, POOL)])
    found = said(stamped(post, "FALSE", (380, 160), angle, ink=ink))
    assert [text for text in found if not text.startswith("FALSE: ")] == []
    assert any("until May" in text for text in found)


@pytest.mark.parametrize(
    "lines",
    [
        [(40, 30, "MYTH", 40), (40, 90, POOL), (40, 200, "FACT", 40), (40, 260, GYM)],
        [(40, 30, "The truth", 40), (40, 90, GYM), (40, 200, "MYTH #2", 40), (40, 260, POOL)],
        [(10, 90, "MYTH"), (150, 90, POOL), (10, 200, "FACT"), (150, 200, GYM)],
        [(10, 90, f"MYTH - {POOL}"), (10, 126, f"FACT: {GYM}")],
        [
            *[(130, 30, "MYTH", 40), (20, 110, "The Orla swimming pool"), (20, 144, "is closed until May.")],
            *[(550, 30, "FACT", 40), (460, 110, "The Orla gym opens at"), (460, 144, "six every day.")],
        ],
        [(10, 90, POOL), (690, 90, "MYTH"), (10, 200, GYM), (690, 200, "TRUE")],
    ],
    ids=["stacked", "fact first", "in the margin", "inline", "columns", "rated"],
)
def test_a_card_labels_its_myth_and_not_its_fact(lines):
    assert set(said(written(lines))) == {f"MYTH: {POOL}", GYM}


def test_a_post_that_calls_itself_a_fact_is_still_stamped():
    post = written([(40, 30, "FACT", 40), (40, 90, POOL), (40, 360, "Share this with your friends.")])
    assert f"FALSE: {POOL}" in said(stamped(post, "FALSE", (400, 240), 12))


def test_a_stamp_labels_a_sign_and_a_table_but_a_rows_name_is_no_stamp():
    sign = written([(210, 60, "ORLA BEACH", 56), (230, 170, "No dogs allowed", 34)])
    assert list(said(stamped(sign, "FAKE", (400, 310), 10))) == ["FAKE: ORLA BEACH: No dogs allowed."]
    table = stamped(tabled(HOMELESS, "Homeless in 2025"), "FAKE", (620, 180), 15)
    assert "FAKE: Homeless in 2025: Town: Orla; People: 12." in said(table)
    calls = tabled([["Kind", "Calls"], ["Hoax", "12"], ["Fire", "47"]], "Calls in 2025")
    assert list(said(calls)) == ["Calls in 2025: Kind: Hoax; Calls: 12.", "Calls in 2025: Kind: Fire; Calls: 47."]


@pytest.mark.parametrize(
    ("foot", "note", "figure"),
    [
        (["Figures in thousands", "Source: council records"], " (Figures in thousands)", "12 thousand"),
        (["per 100,000 people"], " (per 100,000 people)", "12 per 100,000 people"),
        (["Source: ONS. Excludes children."], " (Excludes children)", "12"),
        (["Source: council records"], "", "12"),
    ],
)
def test_a_tables_rows_carry_its_footnote(foot, note, figure):
    found = list(said(tabled(HOMELESS, "Homeless in 2025", foot)))
    assert f"Homeless in 2025{note}: Town: Orla; People: {figure}." in found
    assert sum("Town" in text for text in found) == 2


def test_a_charts_figures_carry_its_footnote_and_a_column_its_own_unit():
    chart = written([(20, 10, "Visitors", 32), (100, 310, "Orla"), (400, 310, "Selford"), (20, 370, "In millions", 18)])
    ImageDraw.Draw(chart).rectangle((90, 200, 170, 300), "navy")
    ImageDraw.Draw(chart).rectangle((410, 120, 490, 300), "navy")
    assert "Visitors (In millions), Orla: 12 million." in said(written([(110, 160, "12"), (430, 80, "22")], on=chart))
    rows = [["Town", "Cost (millions)", "Staff"], ["Orla", "12", "30"], ["Selford", "47", "85"]]
    assert "Libraries: Town: Orla; Cost (millions): 12 million; Staff: 30." in said(tabled(rows, "Libraries"))


@pytest.mark.parametrize(
    ("text", "unit"),
    [("£m", " million"), ("(000s)", " thousand"), ("Thousands of tonnes", " thousand"), ("% of adults", "%")],
)
def test_ways_to_write_a_unit(text, unit):
    assert (list(notes_in(text)), unit_in(text)) == ([text], unit)


@pytest.mark.parametrize("text", ["Entry is £5 per person.", "Thousands flee floods", "It cost £12,000 in all."])
def test_prose_gives_no_unit(text):
    assert list(notes_in(text)) == []
