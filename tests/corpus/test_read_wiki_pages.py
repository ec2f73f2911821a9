import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factdesk.corpus.readers.fever_text import plain_sentence, plain_title
from factdesk.corpus.readers.wiki_pages import parse_lines
from tests.files import zipped
from tests.samples import wiki_page

TWO_PAGES = wiki_page("Orla", "The Orla is a river .") + wiki_page("Tané", "Tané is a hill .")


@pytest.mark.parametrize(
    ("tokenised", "plain"),
    [
        ("Orla -LRB- 84 km -RRB- is long , cold and deep .", "Orla (84 km) is long, cold and deep."),
        ("`` Salt '' is Weil 's film ; he did n't act .", "\"Salt\" is Weil's film; he didn't act."),
        ("Ines -LRB- ; 1971 -- 2020 -RRB- won 5 % .", "Ines (1971–2020) won 5%."),
        ("The Barons ' War -LRB- -RRB- ended .", "The Barons' War ended."),
        ("He said `` no . ''", 'He said "no."'),
        ("It fires a .22 round on .NET -DNA- days .", "It fires a .22 round on .NET -DNA- days."),
    ],
)
def test_tokenised_text_becomes_ordinary(tokenised, plain):
    assert plain_sentence(tokenised) == plain


def test_page_ids_become_titles():
    assert plain_title("AC/DC-COLON-_Live_-LRB-album-RRB-") == "AC/DC: Live (album)"


def test_numbers_are_kept_through_gaps_links_and_stray_newlines():
    lines = parse_lines("0\tOne .\tthe hill\tTane_Hill\n1\t\n2\tTwo\nhalves .\n1\tagain\n3\n7\tLast .")
    assert [(line.number, line.text) for line in lines] == [(0, "One."), (2, "Two halves. 1 again"), (7, "Last.")]
    assert lines[0].links == [("the hill", "Tane Hill")]


@given(st.dictionaries(st.integers(0, 5000), st.from_regex(r"[a-z]{1,8}( [a-z]{1,8}){0,4}", fullmatch=True)))
def test_any_numbered_rows_come_back_as_written(rows):
    text = "\n".join(f"{number}\t{rows[number]}" for number in sorted(rows))
    assert {line.number: line.text for line in parse_lines(text)} == rows


@given(st.text(st.sampled_from("01\t\n\r a.\0\ud800-")), st.text(max_size=5))
def test_any_lines_give_storable_sentences_or_a_problem(read, lines, name):
    drafts, _ = read("a.jsonl", json.dumps({"id": name, "lines": lines}))
    for draft in drafts:
        numbers = [line.number for line in draft.lines]
        assert numbers == sorted(set(numbers))
        assert all(text and b"\0" not in text.encode() for text in [draft.name, *(line.text for line in draft.lines)])


def test_each_bad_row_is_reported_by_line_and_the_rest_goes_in(read):
    rows = [
        b'{"id": "", "text": "", "lines": ""}',
        b'{"id": "Cut", "lines": "0\\tHalf',
        b"[1, 2]",
        b'{"id": 7, "lines": "0\\tSeven ."}',
        b"",
        b'{"id": "Caf\xe9", "lines": "0\\tLatin-1 ."}',
        b'{"id": "Loose", "lines": "No number ."}',
        TWO_PAGES.encode(),
    ]
    drafts, problems = read("w.jsonl", b"\n".join(rows))
    assert [draft.title for draft in drafts] == ["Orla", "Tané"]
    assert [problem.split(":")[0] for problem in problems] == [f"w.jsonl, line {n}" for n in (2, 3, 4, 6, 7)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("w.JSONL", b"\xef\xbb\xbf" + TWO_PAGES.replace("}\n", "}\r\n").encode()),
        ("w.jsonl", TWO_PAGES.encode("utf-16")),
        ("w.jsonl.gz", gzip.compress(TWO_PAGES.encode())),
        ("w.zip", zipped({"wiki-pages/w.jsonl": TWO_PAGES, "__MACOSX/wiki-pages/._w.jsonl": b"\0\5"})),
        ("w.zip", zipped({"w.jsonl.gz": gzip.compress(TWO_PAGES.encode())})),
    ],
    ids=["bom-crlf", "utf-16", "gzip", "zip", "gzip-in-zip"],
)
def test_packaging_makes_no_difference(sentences, name, content):
    assert sentences(name, content) == ["The Orla is a river.", "Tané is a hill."]


def test_a_truncated_archive_keeps_what_came_before_the_cut(read):
    whole = gzip.compress("".join(wiki_page(f"P{n}", f"Page {n * 7919} .") for n in range(5000)).encode())
    drafts, [problem] = read("w.jsonl.gz", whole[: len(whole) // 2])
    assert 2000 < len(drafts) < 2600
    assert "cut short" in problem
