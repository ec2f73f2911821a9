import pytest

from ml.summarization.clutter import is_statement


@pytest.mark.parametrize(
    ("text", "is_one"),
    [
        ("The Orla pool reopened in May.", True),
        ("Mayor Ines Farrow resigned.", True),
        ("Dec. 11, 2016, 11:48 p.m.", False),
        ("By JO HOLT Jr. and staff.", False),
        ("Copyright 2018 Orla Media, all of it.", False),
        ("Ines Farrow, left, and Tomas Weil at the pool.", False),
        ("This site uses cookies to remember you.", False),
    ],
)
def test_a_statement_is_told_from_a_pages_furniture(text, is_one):
    assert is_statement(text) == is_one
