"""Finding the pages that a text mentions by name."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ml.retrieval.lexical import LexicalIndex
from ml.retrieval.terms import terms, title_key, unqualified, words

MAX_TITLE_WORDS = 12
# Punctuation that ends a name, unlike the stop after an initial or "Dr".
BREAK = re.compile(r'[,;:()?!"“”]|(?<=\w{3})\. ')
# Among shorter names, one letter makes another name: Iran and Iraq.
MIN_MISSPELT = 7
MAX_GUESSES = 3
# How far a guess is trusted, beside the exact title.
MISSPELT, PARTIAL = 0.9, 0.6


class Mention(NamedTuple):
    """`strength` grows with how rare the title's words are, and how much they look like a name."""

    strength: float
    key: str


def mentions(text: str, indexes: Sequence[LexicalIndex]) -> list[Mention]:
    """Titles and redirects that occur in the text, the likeliest subject first."""
    tokens = words(text)
    lowered = [token.lower() for token in tokens]
    found: dict[str, float] = {}
    covered = 0
    for start in range(len(tokens)):
        for end in range(min(len(tokens), start + MAX_TITLE_WORDS), start, -1):
            key = " ".join(lowered[start:end])
            if not any(index.has_title(key) for index in indexes):
                continue
            strength = rarity(key, indexes)
            if all(token.islower() for token in tokens[start:end]):
                strength *= 0.3
            # "York" inside "New York", or "Paris" in "Paris Hilton" where she has no page.
            if end <= covered or continues_name(tokens, start, end):
                strength *= 0.4
            # A leading "The" may be the sentence's own.
            if lowered[start] != "the" or not any(index.has_title(key[4:]) for index in indexes):
                covered = max(covered, end)
            found[key] = max(strength, found.get(key, 0))
    return sorted((Mention(strength, key) for key, strength in found.items()), reverse=True)


def subjects(claim: str, indexes: Sequence[LexicalIndex]) -> list[Mention]:
    """The exact mentions, and a guess for each name that is no page's title."""
    exact = mentions(claim, indexes)
    unknown = [name for name in names(claim) if not any(terms(name) <= terms(key) for _, key in exact)]
    found = [guess for name in unknown[:MAX_GUESSES] for guess in guesses(name, terms(claim), indexes)]
    return sorted([*exact, *found], reverse=True)


def guesses(name: str, wanted: frozenset[str], indexes: Sequence[LexicalIndex]) -> Iterator[Mention]:
    key = title_key(name)
    for index in indexes:
        passage, trust = index.titled_almost(key, wanted) if len(key) >= MIN_MISSPELT else None, MISSPELT
        if not passage:
            passage, trust = index.titled_partly(terms(key), wanted), PARTIAL
        if passage:
            title = title_key(unqualified(passage.title))
            yield Mention(trust * min(rarity(key, indexes), rarity(title, indexes)), title)


def names(text: str) -> list[str]:
    """Runs of capitalised words, less those such as "The" that search ignores."""
    return [
        " ".join(run)
        for phrase in BREAK.split(text)
        for is_name, run in groupby(words(phrase), key=lambda word: word[0].isupper() and bool(terms(word)))
        if is_name
    ]


def subject(claim: str) -> frozenset[str]:
    """The terms of the claim's first name, or of its first telling word if that comes sooner."""
    first = next((word for word in words(claim) if terms(word)), "")
    return terms(names(claim)[0] if first[:1].isupper() else first)


def rarity(key: str, indexes: Sequence[LexicalIndex]) -> float:
    return sum(map(max(indexes, key=len).rarity, terms(key))) or 1.0


def continues_name(tokens: list[str], start: int, end: int) -> bool:
    before = start > 1 and tokens[start - 1].istitle()
    return end - start == 1 and (before or (end < len(tokens) and tokens[end].istitle()))
