import bz2
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factdesk.corpus.readers.wiki.wikitext import wiki_lines
from factdesk.corpus.searching import search


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("It is {{convert|84|km|mi}} long.", "It is 84 km long."),
        ("It is {{convert|10|to|20|km2|sqmi|1|abbr=on}} wide.", "It is 10 to 20 km² wide."),
        ("He is {{convert|6|ft|2|in|m}} tall, or {{cvt|1.9|m|0}}.", "He is 6 ft 2 in tall, or 1.9 m."),
        ("It holds {{convert|3|e6acre|km2}}.", "It holds 3 million acre."),
        ("She ({{IPA|x}}; born {{birth date and age|1971|05|04|df=y}}) plays.", "She (born 4 May 1971) plays."),
        (
            "{{As of|2016|3}}, it cost {{US$|5}}&nbsp;million{{citation needed}}.",
            "As of March 2016, it cost US$5 million.",
        ),
        ("It has {{formatnum:1200}} and {{frac|1|1|2}} of 10<sup>6</sup>.", "It has 1200 and 1 1/2 of 10^6."),
        ("'''Orla'''<ref name=a>{{cite|x=1}} Note.</ref><ref name=b /> flows<!-- no -->.", "Orla flows."),
        ("[[River]]s and [http://example.org a site].[[Category:Rivers]][[fr:Orla]]", "Rivers and a site."),
    ],
)
def test_figures_in_templates_are_kept_and_notes_are_not(markup, text):
    assert [line.text for line in wiki_lines(markup)] == [text]


def test_prose_comes_first_then_infobox_captions_and_tables_without_back_matter():
    lines = wiki_lines(
        "{{Infobox river|length_km=84|image=Orla.jpg|mouth=[[North Sea|the sea]]}}\n"
        "[[File:Orla.jpg|thumb|200px|The [[weir]] in 1900]]\nIt rises in the [[tane Hills#East|hills]]. It is cold.\n"
        "== Floods ==\n{| class=x\n|-\n! Town !! Year !! Depth\n"
        "|-\n| rowspan=2 | Orla || 1963 || 2 m\n|-\n| 2007 || 1 m\n|}\n"
        "== References ==\n=== Books ===\n* A book."
    )
    assert [line.text for line in lines] == [
        "It rises in the hills.",
        "It is cold.",
        "Length km: 84.",
        "Mouth: the sea.",
        "The weir in 1900",
        "Floods",
        "Town: Orla; Year: 1963; Depth: 2 m.",
        "Town: Orla; Year: 2007; Depth: 1 m.",
    ]
    assert (lines[0].links, lines[1].links) == ([("hills", "Tane Hills")], [])


PARTS = [
    "{{",
    "}}",
    "[[",
    "]]",
    "|",
    "convert",
    "frac",
    "dts",
    "1",
    "\n",
    "{|",
    "|}",
    "|-",
    "==",
    "<ref>",
    "a.",
    "²",
    "#",
]


@given(st.lists(st.sampled_from(PARTS), max_size=30).map("".join))
def test_broken_markup_never_stops_a_dump(markup):
    assert all(line.text for line in wiki_lines(markup))


def dump(*pages):
    body = "".join(
        f"<page><title>{title}</title><ns>{ns}</ns>{f'<redirect title={to!r}/>' if to else ''}"
        + "".join(
            f"<revision><timestamp>2020-05-06T00:00:00Z</timestamp><text>{escape(t)}</text></revision>" for t in texts
        )
        + "</page>"
        for title, ns, to, *texts in pages
    )
    site = "<siteinfo><sitename>Orlapedia</sitename></siteinfo>"
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">{site}{body}</mediawiki>'.encode()


def test_a_dump_gives_articles_at_their_last_revision(read):
    content = dump(("Orla (river)", 0, "", "Old.", "New."), ("Talk:Orla", 1, "", "Chat."))
    [draft], _ = read("enwiki-pages-articles1.xml-p1p41242.bz2", bz2.compress(content))
    assert (draft.name, draft.lines[0].text, draft.publisher) == ("Orla_-LRB-river-RRB-", "New.", "Orlapedia")
    assert str(draft.published) == "2020-05-06"


def test_a_redirect_finds_its_page_whichever_file_comes_first(ingest):
    ingest({"1.xml": dump(("Silver Thread", 0, "Orla", "#REDIRECT"))})
    ingest({"2.xml": dump(("Orla", 0, "", "It is a river."))})
    collection = ingest({"3.xml": dump(("Old Wanderer", 0, "Orla", "#REDIRECT"))})
    assert collection.document_count == 1
    for name in ["Silver Thread", "Old Wanderer"]:
        assert [group[0].title for group in search(name, [collection])] == ["Orla"]
