import pytest
from hypothesis import given
from hypothesis import strategies as st

from factdesk.corpus.readers.sentences import MAX_SENTENCE, number_sentences, paragraphs

TEXT = "Dr. Lévy paid £3.5m for the café’s lease.\nCllr. Jones said “no” – twice.\n"
SENTENCES = ["Dr. Lévy paid £3.5m for the café’s lease.", "Cllr. Jones said “no” – twice."]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(sentences, encoding, newline):
    assert sentences("a.TXT", TEXT.replace("\n", newline).encode(encoding)) == SENTENCES


def test_wrapped_lines_are_joined_and_deliberate_ones_are_not(sentences):
    text = (
        "Budget notes\nThe council approved the new library after a speech by Mayor\n"
        "Ashdown. It opens\nin May.\n- One\n- Two"
    )
    assert sentences("a.txt", text) == [
        "Budget notes",
        "The council approved the new library after a speech by Mayor Ashdown.",
        "It opens in May.",
        "- One",
        "- Two",
    ]


@given(st.text(st.sampled_from('aB3 .?!"(\n—é'), max_size=300), st.integers(1, 30))
def test_splitting_loses_and_invents_nothing(text, repeats):
    lines = number_sentences(paragraphs(text * repeats))
    assert "".join(line.text for line in lines).replace(" ", "") == "".join((text * repeats).split())
    assert [line.number for line in lines] == list(range(len(lines)))
    assert all(0 < len(line.text) <= MAX_SENTENCE for line in lines)


def test_markdown_loses_its_markup_and_keeps_its_figures(read):
    text = (
        "---\ntitle: Budget 2026\naliases: [The estimates]\n---\n# Summary\n\n"
        "Spending is **£18m**, says [the report](https://example.org) ~~not £20m~~<!-- check -->.\n\n"
        "| Service | 2026 |\n|---|---|\n| Parks | £1.1m |\n\n> Quoted.\n\n<script>alert(1)</script>\n"
    )
    [draft], _ = read("b.md", text)
    assert (draft.title, draft.redirects) == ("Budget 2026", ["The estimates"])
    assert [line.text for line in draft.lines] == [
        "Summary",
        "Spending is £18m, says the report .",
        "Service: Parks; 2026: £1.1m.",
        "Quoted.",
    ]


def test_in_unwrapped_text_a_long_headline_does_not_join_the_sentence_after_it():
    headline, body = "Harbour Prize Goes To Carla Benn After A Long Night Of Voting", "She won. " * 30
    lines = number_sentences(paragraphs(f"{headline}\n{body}"))
    assert [line.text for line in lines[:2]] == [headline, "She won."]
