import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ml.metrics.agreement import fleiss_kappa
from ml.metrics.giveaways import giveaways

# The worked example in Wikipedia's article on Fleiss' kappa: 14 raters, 10 items and 5 categories.
WORKED = [
    *([0, 0, 0, 0, 14], [0, 2, 6, 4, 2], [0, 0, 3, 5, 6], [0, 3, 9, 2, 0], [2, 2, 8, 1, 1]),
    *([7, 7, 0, 0, 0], [3, 2, 6, 3, 0], [2, 5, 3, 2, 2], [6, 5, 2, 1, 0], [0, 2, 2, 3, 7]),
]


def test_the_published_example():
    items = [[label for label, votes in enumerate(row) for _ in range(votes)] for row in WORKED]
    assert fleiss_kappa(items) == (pytest.approx(0.210, abs=0.0005), 10)


@pytest.mark.parametrize(
    ("items", "expected"),
    [([], (None, 0)), (["a", "b"], (None, 0)), (["aa", "aaa"], (None, 2)), (["aa", "bbb"], (1, 2))],
)
def test_the_edges(items, expected):
    assert fleiss_kappa(items) == expected


@given(st.lists(st.text("abc", min_size=2, max_size=5), min_size=1))
def test_it_ignores_order_names_and_lone_ratings(items):
    value, count = fleiss_kappa(items)
    renamed = [item[::-1].translate(str.maketrans("abc", "cab")) for item in reversed(items)]
    assert fleiss_kappa([*renamed, "a"]) == (value, count)
    assert value is None or -1 <= value <= 1


def test_local_mutual_information():
    claims = [("not", "false")] * 20 + [("is", "false")] * 20 + [("is", "true")] * 120
    first = giveaways(claims)[0]
    assert first == ("not", "false", 20, 1, 0.25, pytest.approx(20 / 160 * math.log(4)))
    assert giveaways([("is", "false"), ("is", "true")] * 50) == []
