"""Copies of one text count once. A wire story in five papers is one source, not five."""

import re
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from ml.pages import Passage, Sentence
from ml.retrieval.terms import terms

Item = TypeVar("Item")

# Case, spacing and punctuation differ between copies. Signs and figures must not.
TOKEN = re.compile(r"\d+(?:[.,]\d+)*|\w+|[%£$€<>+−]|(?<!\w)-(?=\d)")
# A shorter sentence, such as "It opened in 2012.", can be true of two different things.
DISTINCTIVE_WORDS = 9


def copy_key(title: str, text: str) -> Hashable:
    tokens = tuple(TOKEN.findall(text.casefold()))
    return tokens if len(tokens) >= DISTINCTIVE_WORDS else (title, tokens)


def sentence_copy_key(sentence: Sentence) -> Hashable:
    return copy_key(sentence.title, sentence.text)


def passage_copy_key(passage: Passage) -> Hashable:
    return copy_key(passage.title, " ".join(s.text for s in passage.sentences))


def likeness(a: Sentence, b: Sentence) -> float:
    """The share of the shorter one's terms that the other has too."""
    ours, theirs = terms(a.text), terms(b.text)
    return len(ours & theirs) / max(min(len(ours), len(theirs)), 1)


def once_each(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[Item]:
    """The first of each."""
    kept: dict[Hashable, Item] = {}
    for item in items:
        kept.setdefault(key(item), item)
    return list(kept.values())
