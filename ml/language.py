"""Noticing a claim in a language that the models do not read."""

from collections.abc import Collection

import py3langid

from ml.retrieval.terms import WORD

# Log odds against the languages that are read. A few words can look like anything, so doubt counts for the claim.
SURE = 12
SURE_WITHOUT_NAMES = 10
# A long foreign name can outweigh the English around it.
LEAST_SHARE_WITHOUT_NAMES = 0.25


def foreign(text: str, read: Collection[str]) -> str | None:
    """The ISO 639 code of the text's language, if that is clearly none of those that are read."""
    language, odds = likeliest(text, read)
    if odds < SURE:
        return None
    common = [word for word in WORD.findall(text) if not (word[0].isupper() or word.isdigit())]
    _, without_names = likeliest(" ".join(common) or text.lower(), read)
    return language if without_names > max(SURE_WITHOUT_NAMES, LEAST_SHARE_WITHOUT_NAMES * odds) else None


def likeliest(text: str, read: Collection[str]) -> tuple[str, float]:
    ranking = py3langid.rank(text)
    language, score = ranking[0]
    return language, score - max(other for code, other in ranking if code in read)


def known_languages() -> set[str]:
    return {code for code, _ in py3langid.rank("a")}
