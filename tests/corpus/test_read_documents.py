import base64
import datetime
import io
import json

import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from tests.files import article, png, word


def test_word_with_a_table_tracked_changes_and_a_captioned_image(read):
    def fill(document):
        document.add_heading("Depot review")
        paragraph = document.add_paragraph("The depot employs ")
        paragraph._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>90</w:delText></w:r></w:del>"))
        paragraph._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>140</w:t></w:r></w:ins>"))
        paragraph.add_run(" people.")
        table = document.add_table(2, 2)
        for cell, text in zip(table._cells, ["Route", "2025", "Ring road", "12 buses"], strict=True):
            cell.text = text
        document.add_picture(io.BytesIO(png()))
        document.add_paragraph("The yard", "Caption")

    [draft], _ = read("a.docx", word(fill))
    assert draft.title == "Depot review"
    assert [line.text for line in draft.lines][1:3] == [
        "The depot employs 140 people.",
        "Route: Ring road; 2025: 12 buses.",
    ]
    assert [(picture.caption, picture.blob.content) for picture in draft.pictures] == [("The yard", png())]


def test_a_saved_page_gives_its_article_and_details_and_fetches_nothing(read, private_site):
    figures = (
        f'<figure><img src="data:image/png;base64,{base64.b64encode(png()).decode()}"><figcaption>The quay</figcaption>'
        f'</figure><img src="{private_site.url}/tracker.png">'
        "<table><tr><th>Year</th><th>Cars</th></tr><tr><td>2025</td><td>9,100</td></tr></table>"
    )
    [draft], _ = read("a.html", article("Ferry record", "It was a <b>busy</b> year for the café.", figure=figures))
    text = [line.text for line in draft.lines]
    assert (draft.title, draft.author, draft.publisher) == ("Ferry record", "Mina Holt", "The Orla Post")
    assert draft.published == datetime.date(2026, 3, 4)
    assert {"It was a busy year for the café.", "Year: 2025; Cars: 9,100."} <= set(text)
    assert "Subscribe" not in " ".join(text)
    assert ([picture.caption for picture in draft.pictures], private_site.requests) == (["The quay"], [])


SRT = """1
00:00:58,000 --> 00:01:00,000
MAYOR HOLT: We repaired <i>forty</i>

2
00:01:00,000 --> 00:01:02,500
roads. Crime fell.

3
01:02:03,000 --> 01:02:05,000
>> Ann Lee: That is wrong: it rose.
>> Order, please.
"""
VTT = """WEBVTT

NOTE typed by the clerk

00:58.000 --> 01:00.000 align:start
<v MAYOR HOLT>We repaired forty</v>

01:00.000 --> 01:02.500
<v MAYOR HOLT>roads. Crime fell.</v>

01:02:03.000 --> 01:02:05.000
<v Ann Lee>That is wrong: it rose.</v>
&gt;&gt; Order, please.
"""


@pytest.mark.parametrize(("name", "text"), [("a.srt", SRT), ("a.vtt", VTT)], ids=["srt", "vtt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_transcript_keeps_speaker_and_time_across_cues(placed, name, text, encoding):
    assert placed(name, text.replace("\n", "\r\n").encode(encoding)) == [
        ("MAYOR HOLT: We repaired forty roads.", "at 0:58"),
        ("MAYOR HOLT: Crime fell.", "at 1:00"),
        ("Ann Lee: That is wrong: it rose.", "at 1:02:03"),
        ("Order, please.", "at 1:02:03"),
    ]


def test_records_are_documents_and_a_doubtful_date_is_not_guessed(read):
    rows = [
        {"Title": "Notice", "text": "It opens. It closes.", "date": "2 Jan 2026 10:00", "publisher": "Post"},
        {"title": "Second", "text": "Words.", "date": "01/02/2026"},
        {"title": "Third"},
    ]
    [draft], problems = read("a.jsonl", "\n".join(map(json.dumps, rows)))
    assert (draft.title, len(draft.lines), draft.published, draft.publisher) == (
        "Notice",
        2,
        datetime.date(2026, 1, 2),
        "Post",
    )
    assert [problem[:36] for problem in problems] == [
        'a.jsonl, line 2: the date "01/02/202',
        'a.jsonl, line 3: it has no "text", n',
    ]
