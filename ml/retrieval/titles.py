"""Finding the pages that a text mentions by name."""

from collections.abc import Sequence
from typing import NamedTuple

from ml.retrieval.lexical import LexicalIndex
from ml.retrieval.terms import terms, words

MAX_TITLE_WORDS = 12


class Mention(NamedTuple):
    """`strength` grows with how rare the title's words are, and how much they look like a name."""

    strength: float
    key: str


def mentions(text: str, indexes: Sequence[LexicalIndex]) -> list[Mention]:
    """Titles and redirects that occur in the text, the likeliest subject first."""
    tokens = words(text)
    lowered = [token.lower() for token in tokens]
    largest = max(indexes, key=len)
    found: dict[str, float] = {}
    covered = 0
    for start in range(len(tokens)):
        for end in range(min(len(tokens), start + MAX_TITLE_WORDS), start, -1):
            key = " ".join(lowered[start:end])
            if not any(index.has_title(key) for index in indexes):
                continue
            strength = sum(largest.rarity(term) for term in terms(key)) or 1.0
            if all(token.islower() for token in tokens[start:end]):
                strength *= 0.3
            # "York" inside "New York", or "Paris" in "Paris Hilton" where she has no page.
            if end <= covered or continues_name(tokens, start, end):
                strength *= 0.4
            covered = max(covered, end)
            found[key] = max(strength, found.get(key, 0))
    return sorted((Mention(strength, key) for key, strength in found.items()), reverse=True)


def continues_name(tokens: list[str], start: int, end: int) -> bool:
    before = start > 1 and tokens[start - 1].istitle()
    return end - start == 1 and (before or (end < len(tokens) and tokens[end].istitle()))
