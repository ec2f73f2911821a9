import csv
import datetime
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.files import workbook

CLEAN = 'Service,2025,Note\nCafé,"1,200",Up\nParks,900,\n'
ROWS = ["Service: Café; 2025: 1,200; Note: Up.", "Service: Parks; 2025: 900."]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        "Service\t2025\tNote\nCafé\t1,200\tUp\nParks\t900\t\n".encode("utf-16"),
        "sep=;\nService;2025;Note\nCafé;1,200;Up\nParks;900;\n".encode("cp1252"),
        "Budget, as amended;;\n;;\nService;2025;Note\n\nCafé;1,200;Up\n;;\nService;2025;Note\nParks;900\n".encode(),
        'Service, 2025, Note,,\nCafé, "1,200", Up,,\nParks, 900,,,'.encode(),
    ],
    ids=["clean", "bom-crlf", "utf-16-tabs", "semicolons-1252", "title-and-gaps", "spaces-and-padding"],
)
def test_a_csv_as_people_save_it_reads_like_a_clean_one(sentences, content):
    assert sentences("budget.CSV", content) == ROWS


def test_the_title_is_kept_and_rows_are_numbered_as_in_the_spreadsheet(read):
    [draft], _ = read("a.csv", "Budget (£ thousands)\n\n" + CLEAN)
    assert (draft.title, [line.place for line in draft.lines]) == ("Budget (£ thousands)", ["row 4", "row 5"])


def test_a_second_header_row_gives_years_or_units(sentences):
    text = "Area,Spending,,Staff\n,2024,2025,thousands\nNorth,10,12,3\n"
    assert sentences("a.csv", text) == ["Area: North; Spending (2024): 10; Spending (2025): 12; Staff (thousands): 3."]


cells = st.from_regex(r'[a-z0-9]([a-z0-9,;" ]{0,5}[a-z0-9])?', fullmatch=True).filter(lambda cell: "  " not in cell)


@given(st.lists(st.lists(cells, min_size=3, max_size=3), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_every_cell_comes_back_under_its_header(sentences, rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, quoting=csv.QUOTE_ALL).writerows([["A", "B", "C"], *rows])
    assert sentences("a.csv", file.getvalue()) == [f"A: {a}; B: {b}; C: {c}." for a, b, c in rows]


def test_a_workbook_shows_figures_with_their_units(placed):
    rows = [
        ["Recycling"],
        [],
        [None, "Rate", "Cost", "Since", "Tonnes"],
        ["Glass", (0.47, "0%"), (1200000, '"£"#,##0'), datetime.date(2025, 4, 1), 0.1 + 0.2],
    ]
    assert placed("a.xlsx", workbook(One=rows, Blank=[])) == [
        ("Glass; Rate: 47%; Cost: £1,200,000; Since: 2025-04-01; Tonnes: 0.3.", "row 4")
    ]


def test_with_several_sheets_each_row_names_its_own(placed):
    book = workbook(North=[["Town", "Cars"], ["Orla", 0]], South=[["Town", "Cars"], ["Tane", 7]])
    assert placed("a.xlsx", book) == [
        ("North. Town: Orla; Cars: 0.", "North, row 2"),
        ("South. Town: Tane; Cars: 7.", "South, row 2"),
    ]
