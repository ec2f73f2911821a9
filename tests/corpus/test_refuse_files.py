import bz2
import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.files import article, pdf, png, word, workbook, zipped

GOOD = {
    "a.pdf": pdf(["The quay is new.", png(), "A caption."]),
    "a.docx": word(lambda document: document.add_paragraph("The quay is new.")),
    "a.xlsx": workbook(One=[["A", "B"], [1, 2]]),
    "a.zip": zipped({"a.txt": "The quay is new. " * 20}),
    "a.txt.bz2": bz2.compress(b"The quay is new."),
    "a.html": article("Quay", "The quay is new."),
    "a.srt": b"1\n00:00:01,000 --> 00:00:02,000\nThe quay is new.\n",
    "a.xml": b"<mediawiki><page><title>Quay</title><revision><text>It is new.</text></revision></page></mediawiki>",
}
NOTHING = b"\n" * 40 * 2**20
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))

REFUSED = {
    "empty": ("a.pdf", b"", "it is empty"),
    "blank": ("a.txt", b" \n", "no text"),
    "unknown kind": ("a.exe", b"MZ", "does not read this kind"),
    "oversized": ("a.txt", b"a " * (26 * 2**20), "limit of 50 MB"),
    "encrypted pdf": ("a.pdf", pdf(["Secret."], password="x"), "encrypted"),
    "encrypted office": ("a.xlsx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "encrypted"),
    "truncated pdf": ("a.pdf", GOOD["a.pdf"][:900], "cut short"),
    "truncated docx": ("a.docx", GOOD["a.docx"][:2000], "cut short"),
    "truncated bz2": ("a.txt.bz2", GOOD["a.txt.bz2"][:30], "cut short"),
    "truncated csv": ("a.csv", b'A,B\n1,"half\n2,3', "never closed"),
    "page as pdf": ("a.pdf", GOOD["a.html"], "not really a PDF"),
    "pdf as text": ("a.txt", GOOD["a.pdf"], "really a PDF"),
    "pdf as page": ("a.html", GOOD["a.pdf"], "really a PDF"),
    "workbook as csv": ("a.csv", GOOD["a.xlsx"], "really a zip or Office file"),
    "workbook as docx": ("a.docx", GOOD["a.xlsx"], "not really a .docx"),
    "image as text": ("a.txt", png(), "not text"),
    "bot wall": (
        "a.html",
        b"<html><body><h1>Just a moment</h1><p>Enable JavaScript to go on.</p></body></html>",
        "no article",
    ),
    "prose as srt": ("a.srt", b"Just words.", "not in the SRT or WebVTT format"),
    "other xml": ("a.xml", b"<rss><page/></rss>", "not a MediaWiki export"),
    "gzip bomb": ("a.jsonl.gz", gzip.compress(NOTHING.replace(b"\n" * 1000, b" " * 999 + b"\n")), "decompression bomb"),
    "zip bomb": ("a.zip", zipped({"a.txt": NOTHING}), "decompression bomb"),
    "docx bomb": ("a.docx", zipped({"word/document.xml": NOTHING}), "decompression bomb"),
    "entity bomb": ("a.xml", f'<!DOCTYPE m [<!ENTITY e0 "ha">{ENTITIES}]><mediawiki>&e9;</mediawiki>', "damaged"),
    "nested archive": ("a.zip", zipped({"b.zip": GOOD["a.zip"]}), "archive inside an archive"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(read, case):
    name, content, cause = REFUSED[case]
    drafts, [problem] = read(name, content)
    assert drafts == []
    assert cause in problem


def test_the_rest_of_an_archive_goes_in(read):
    drafts, problems = read("a.zip", zipped({"bad.pdf": b"nonsense", "in/good.DOCX": GOOD["a.docx"]}))
    assert ([draft.name for draft in drafts], problems) == (["good.DOCX"], ["a.zip/bad.pdf: it is not really a PDF"])


def test_a_damaged_member_costs_only_itself(read):
    drafts, [problem] = read("a.zip", b"XX" + zipped({"a.txt": "One.", "b.txt": "Two."})[2:])
    assert ([draft.name for draft in drafts], problem[:26]) == (["b.txt"], "a.zip/a.txt: it is damaged")


@given(st.sampled_from(sorted(GOOD)), st.floats(0, 1), st.binary(max_size=4), st.integers(0, 40))
def test_damage_anywhere_is_a_problem_and_never_a_crash(read, name, share, inserted, removed):
    at = int(share * len(GOOD[name]))
    drafts, _ = read(name, GOOD[name][:at] + inserted + GOOD[name][at + removed :])
    assert all("\0" not in line.text for draft in drafts for line in draft.lines)
