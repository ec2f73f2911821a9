from datetime import date
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.figures.figure import relation
from ml.figures.reading import offered, stated


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("£3.5m", "£", 3_500_000),
        ("3.5m visitors", "count", 3_500_000),
        ("a wall 3.5m high", "m", 3.5),
        ("US$2bn", "$", 2e9),
        ("Rs 5 crore", "₹", 5e7),
        ("12,50,000 voters", "count", 1_250_000),
        ("half a million", "count", 500_000),
        ("two hundred thousand", "count", 200_000),
        ("twenty-five staff", "count", 25),
        ("50k", "count", 50_000),
        ("a mile is 5,280 feet", "m", 1609.344),
        ("640 acres", "m²", 2_589_988.11),
        ("-5°C", "°C", -5),
        ("3 percentage points", "points", 3),
        ("one in five", "%", 20),
        ("three-quarters of them", "%", 75),
        ("2000 people", "count", 2000),
        ("1500 metres", "m", 1500),
        ("fell by 20%", "change", 0.8),
    ],
)
def test_a_figure_is_read_in_its_base_unit(text, kind, value):
    [figure] = stated(text)
    assert (figure.kind, figure.low, figure.high) == (kind, pytest.approx(value), pytest.approx(value))


@pytest.mark.parametrize(
    "text",
    ["COVID-19", "case 62/240783", "at 7:30", "the 3rd time", "one of them", "on April 5", "the first half of it"],
)
def test_codes_and_such_are_no_figures(text):
    assert stated(text) == []


@pytest.mark.parametrize(
    ("claimed", "found", "expected"),
    [
        ("over 2 million", "2,300,000", "agrees"),
        ("over 2 million", "1,950,000", "differs"),
        ("over 2 million", "2,000,000", "open"),
        ("over 2 million", "more than a million", "open"),
        ("over 2 million", "about 2.1 million", "open"),
        ("at least 850,000", "850,000", "agrees"),
        ("under $873 million", "over $873 million", "differs"),
        ("2 million", "2,040,000", "agrees"),
        ("2 million", "2,400,000", "differs"),
        ("2,040,000", "2 million", "open"),
        ("19%", "19.2 per cent", "agrees"),
        ("10 seats", "11 seats", "differs"),
        ("about 100", "108", "agrees"),
        ("nearly 7 million", "6.96 million", "agrees"),
        ("nearly 7 million", "7.4 million", "differs"),
        ("between 5 and 7 million", "6,100,000", "agrees"),
        ("$2–3 billion", "$4bn", "differs"),
        ("more than 10 km", "7 miles", "agrees"),
        ("more than half of them", "48%", "differs"),
        ("doubled", "went from 1,200 in 2018 to 2,450 in 2020", "agrees"),
        ("doubled", "rose by 30%", "differs"),
        ("more than halved", "was 40 in 2020, down from 100", "agrees"),
        ("rose by 25%", "from £800 to £1,000", "agrees"),
        ("fell by 25%", "from £1,000 to £800", "differs"),
        ("rose by 50%", "from 4% to 6%", "agrees"),
        ("rose by 2 percentage points", "from 4% to 6%", "agrees"),
        ("rose by 2%", "from 4% to 6%", "open"),
        ("rose by 6%", "from 4% to 6%", "differs"),
        ("rose by 8 percentage points", "rose by 8%", "open"),
        ("rose by 8%", "fell by 8 percentage points", "differs"),
        ("fell by 1,500", "from 9,000 to 7,500", "agrees"),
        ("fell by 7,500", "from 9,000 to 7,500", "differs"),
        ("nearly a quarter of a million", "240,000", "agrees"),
        ("in 1971", "4 May 1971", "agrees"),
        ("May 4, 1971", "1971-05-04", "agrees"),
        ("4 May 1971", "1971", "open"),
        ("before 1990", "1990", "differs"),
        ("in the 1990s", "March 1999", "agrees"),
        ("in the 19th century", "1950", "differs"),
        ("in 2019-20", "June 2020", "agrees"),
    ],
)
def test_how_a_claims_figure_stands_to_a_sources(claimed, found, expected):
    [figure] = stated(claimed)
    [other] = [f for f in offered(found) if f.kind == figure.kind]
    assert relation(figure, other) == expected


@given(st.integers(2100, 10**12), st.integers(2100, 10**12))
def test_bounds_follow_integer_order(bound, value):
    [claimed], [found] = stated(f"at least {bound:,} votes"), stated(f"{value} votes")
    assert (relation(claimed, found) == "agrees") == (value >= bound)


@given(st.dates(date(1000, 1, 1), date(2099, 12, 31)))
def test_every_spelling_of_a_day_is_that_day(day):
    for text in (f"{day.day} {day:%B} {day.year}", f"{day:%b}. {day.day}, {day.year}", day.isoformat()):
        assert [(f.low, f.high) for f in stated(text)] == [(day.toordinal(),) * 2]


PIECES = (
    "0 1 00 31 2020 9999 , . - – / % $ m k to from and between in of half a one million Feb over doubled rose by th s"
)


@given(st.lists(st.sampled_from([*PIECES.split(), *" " * 20, "century", "İn", "ſix", "٣"]), max_size=25).map("".join))
def test_any_text_gives_figures_that_quote_it_and_do_not_overlap(text):
    figures = stated(text)
    assert all(text[f.start : f.end] == f.text and f.low <= f.high for f in figures)
    assert all(a.end <= b.start for a, b in pairwise(figures))
    assert len(offered(text)) >= len(figures)
