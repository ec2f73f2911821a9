"""How text becomes search terms and title keys. Changing either changes the index format."""

import re
import unicodedata
from functools import lru_cache

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

ANALYZER = (
    TextAnalyzerBuilder(Tokenizer.simple())
    .filter(Filter.remove_long(60))
    .filter(Filter.lowercase())
    .filter(Filter.ascii_fold())
    .filter(Filter.stopword("english"))
    # What is left of "'s", and words that the built-in list lacks but which every page has.
    .filter(Filter.custom_stopword(["s", "from", "has", "have", "had", "were", "been", "its", "who", "which"]))
    .filter(Filter.stemmer("english"))
    .build()
)
WORD = re.compile(r"[^\W_]+")
ACCENT = re.compile("[\u0300-\u036f]")
QUALIFIER = re.compile(r"\s*\([^()]*\)$")


# One claim asks about the same few sentences and words many times.
@lru_cache(4096)
def terms(text: str) -> frozenset[str]:
    return frozenset(ANALYZER.analyze(text))


def words(text: str) -> list[str]:
    """Words without their accents, in their own case."""
    return WORD.findall(text if text.isascii() else ACCENT.sub("", unicodedata.normalize("NFKD", text)))


def title_key(title: str) -> str:
    """The same for "Amélie" and "amelie"."""
    return " ".join(words(title)).lower()


def unqualified(title: str) -> str:
    """People write "Amélie" for the page "Amélie (film)"."""
    return QUALIFIER.sub("", title)
