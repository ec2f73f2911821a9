import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.pages import PASSAGE_WORDS, Page
from ml.retrieval.dense import DenseIndex
from ml.retrieval.lexical import LexicalIndex
from ml.retrieval.titles import mentions

TITLES = ["York", "New York", "Film", "Amélie (film)", "The Who", "Lima (film)", "Lima (band)", "Lima"]


@pytest.fixture
def index(tmp_path):
    index = LexicalIndex(tmp_path)
    with index.writing() as writer:
        for number, title in enumerate(TITLES, 1):
            writer.replace(Page(number, title, title, [(0, f"{title} is a film or a place.")]))
    return index


@pytest.mark.parametrize(
    ("claim", "subject"),
    [
        ("A film was shot in New York.", "new york"),
        ("Amelie is a film.", "amelie"),
        ("The Who made a film.", "the who"),
    ],
)
def test_the_subject_is_the_strongest_mention(index, claim, subject):
    assert mentions(claim, [index])[0].key == subject


def test_a_bare_name_means_the_page_without_a_qualifier(index):
    assert [passage.title for passage in index.titled("lima", {"lima"}, 1)] == ["Lima"]


def test_an_interrupted_write_leaves_no_trace(index):
    def write():
        with index.writing() as writer:
            writer.replace(Page(99, "York", "York", [(0, "Replaced.")]))
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write()
    assert (index.refreshed().last_page(), len(index)) == (8, 8)


@given(st.lists(st.integers(1, 250), max_size=30))
def test_passages_hold_every_sentence_once_and_in_order(lengths):
    lines = [(2 * n, " ".join(["w"] * length)) for n, length in enumerate(lengths)]
    passages = list(Page(3, "a", "A", lines).passages())
    assert [(s.line, s.text) for p in passages for s in p.sentences] == lines
    assert len({p.key for p in passages}) == len(passages)
    assert all(
        len(p.sentences) == 1 or sum(len(s.text.split()) for s in p.sentences) <= PASSAGE_WORDS for p in passages
    )


def test_vectors_added_in_pieces_search_like_one_matrix(tmp_path):
    vectors = np.random.default_rng(0).normal(size=(2000, 64)).astype("float32")
    writer, reader = DenseIndex(tmp_path), DenseIndex(tmp_path)
    for start in range(0, 2000, 20):
        writer.add(list(range(start + 1, start + 21)), vectors[start : start + 20])
        assert reader.search(vectors[start], 1)[0][1] == start + 1
    assert [key for _, key in reader.search(vectors[7], 5)] == (np.argsort(-vectors @ vectors[7])[:5] + 1).tolist()
    assert len(list(tmp_path.iterdir())) <= 7
