"""Ways in which a reader could make a source say what it does not, and so support a false claim."""

import io

import openpyxl
import pytest
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate

from tests.files import article, pdf, saved, word, workbook


def with_run(**font):
    def fill(document):
        paragraph = document.add_paragraph("It employs 45")
        for name, value in font.items():
            setattr(paragraph.add_run("1").font, name, value)
        paragraph.add_run(" people.")

    return word(fill)


def typeset(markup):
    return saved(lambda file: SimpleDocTemplate(file).build([Paragraph(markup, getSampleStyleSheet()["Normal"])]))


MARKED = "It employs 45<sup>1</sup> people."


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.docx", with_run(superscript=True)),
        ("a.html", article("A", MARKED)),
        ("a.md", MARKED),
        ("a.pdf", typeset(MARKED)),
    ],
    ids=["docx", "html", "markdown", "pdf"],
)
def test_a_footnote_mark_is_not_another_digit(sentences, name, content):
    assert "It employs 45^1 people." in sentences(name, content)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.docx", with_run(strike=True)),
        ("a.docx", with_run(hidden=True)),
        ("a.html", article("A", 'It employs 45<span style="text-decoration: line-through">1</span> people.')),
        ("a.html", article("A", "It employs 45<s>1</s> people.")),
        ("a.md", "It employs 45<del>1</del> people."),
    ],
    ids=range(5),
)
def test_what_was_struck_out_is_not_read(sentences, name, content):
    assert "It employs 45 people." in sentences(name, content)


def test_a_range_broken_over_lines_stays_a_range(sentences):
    assert sentences("a.pdf", pdf(["The hall on the quay holds some 150-", "200 people."])) == [
        "The hall on the quay holds some 150-200 people."
    ]


def test_a_myth_and_a_listed_item_keep_what_introduces_them(sentences):
    text = "## Myth\n\nThe dam fell.\n\n## Fact\n\nThese were rejected:\n\n- Fares rise.\n- Tolls end.\n\nIt stands."
    assert sentences("a.md", text) == [
        "Myth",
        "Myth: The dam fell.",
        "Fact",
        "These were rejected:",
        "These were rejected: Fares rise.",
        "These were rejected: Tolls end.",
        "It stands.",
    ]


@pytest.mark.parametrize(
    ("cue", "expected"),
    [
        ("[Priya Shah] I voted.", ["Priya Shah: I voted."]),
        ("REPORTER (off camera): I voted.", ["REPORTER: I voted."]),
        ("Councillor de Vries: I voted.", ["Councillor de Vries: I voted."]),
        ("Shah: I voted.", ["Shah: I voted."]),
        ("<v Ann>I won.</v> <v Bob>I lost.</v>", ["Ann: I won.", "Bob: I lost."]),
        ("The point is: it fell.", ["MAYOR: The point is: it fell."]),
        ("It was < 2% and is > 3% now.", ["MAYOR: It was < 2% and is > 3% now."]),
    ],
)
def test_words_are_never_given_to_the_speaker_before(sentences, cue, expected):
    text = f"1\n00:00:01,000 --> 00:00:02,000\nMAYOR: Welcome.\n\n2\n00:00:02,000 --> 00:00:03,000\n{cue}\n"
    assert sentences("a.srt", text) == ["MAYOR: Welcome.", *expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Budget,in thousands\nArea,Sum,Staff\nNorth,1,2", ["Area: North; Sum: 1; Staff: 2."]),
        ("Budget,in thousands\nArea,Sum\nNorth,1", ["Area: North; Sum: 1."]),
        (",2024\nNorth,100\nSouth,200", ["North; 2024: 100.", "South; 2024: 200."]),
        ("North,100,Jo\nSouth,200,Al", ["North; 100; Jo.", "South; 200; Al."]),
        ("Town,Mayor\nOrla,Jo\nTane,Al", ["Town: Orla; Mayor: Jo.", "Town: Tane; Mayor: Al."]),
        (
            "Town,Opened\nOrla,4\n\nSchools closed\nTown,Closed\nOrla,11",
            ["Town: Orla; Opened: 4.", "Schools closed.", "Town: Orla; Closed: 11."],
        ),
        (
            "Town,Shut\nOrla,4\n\nTane,n/a\nWick,2",
            ["Town: Orla; Shut: 4.", "Town: Tane; Shut: n/a.", "Town: Wick; Shut: 2."],
        ),
    ],
    ids=range(7),
)
def test_each_figure_stands_under_its_own_header(sentences, text, expected):
    assert sentences("a.csv", text) == expected


def test_a_merged_cell_labels_each_of_its_rows(sentences):
    expected = ["Site: North; Year: 2023; Cost: £3.2m.", "Site: North; Year: 2024; Cost: £4m."]
    rows = [["Site", "Year", "Cost"], ["North", 2023, (3.2, '£0.0"m"')], [None, 2024, (4, '£0.0"m"')]]
    book = openpyxl.load_workbook(io.BytesIO(workbook(One=rows)))
    book.active.merge_cells("A2:A3")
    assert sentences("a.xlsx", saved(book.save)) == expected
    table = "<table><tr><th>Site<th>Year<th>Cost<tr><td rowspan=2>North<td>2023<td>£3.2m<tr><td>2024<td>£4m</table>"
    assert set(expected) <= set(sentences("a.html", article("Costs", "Here they are.", figure=table)))


def test_a_formula_with_no_result_is_reported(read):
    [draft], [problem] = read("a.xlsx", workbook(One=[["A", "B", "Sum"], [1, 2, "=A2+B2"]]))
    assert (draft.lines[0].text, "no saved result" in problem) == ("A: 1; B: 2.", True)
