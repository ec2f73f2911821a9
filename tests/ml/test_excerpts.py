from hypothesis import given
from hypothesis import strategies as st

from ml.summarization.excerpts import GAP, LONGEST, excerpt


@given(st.integers(1, 300), st.data())
def test_an_excerpt_is_exact_keeps_its_opening_and_has_the_claims_word(length, data):
    said = [f"w{n}" for n in range(length)]
    wanted = data.draw(st.sampled_from(said))
    kept = excerpt(" ".join(said), wanted).split()
    assert (kept[0], wanted in kept, len(kept) <= LONGEST + 2) == ("w0", True, True)
    for before, after in zip(kept, [*kept[1:], f"w{length}"], strict=True):
        assert GAP in (before, after) or int(after[1:]) == int(before[1:]) + 1


def test_a_sources_footnote_marks_cannot_pass_for_citations():
    assert excerpt("It peaked [4] at 31 [sic] in 1968.[12]", "") == "It peaked at 31 [sic] in 1968."
