"""The earlier sentence that says who "she" is, or which "the pool" is, where the title does not."""

import re
from collections.abc import Sequence

from ml.pages import Sentence
from ml.retrieval.terms import terms

PRONOUN = re.compile(r"\W*(?:[^,]{1,40}, )?(?:he|she|it|they|his|her|its|their|this|these)\b", re.IGNORECASE)
DESCRIPTION = re.compile(r"\W*(?:The|[^,]{1,40}, the) [a-z]")
FURTHEST = 4


def leans_back(text: str) -> bool:
    return bool(PRONOUN.match(text) or DESCRIPTION.match(text))


def antecedent(sentences: Sequence[Sentence], position: int, subject: frozenset[str]) -> Sentence | None:
    """Only the nearest sentence with a subject of its own counts: one further back may be about someone else."""
    sentence = sentences[position]
    if subject & terms(sentence.with_title()) or not leans_back(sentence.text):
        return None
    earlier = reversed(sentences[max(position - FURTHEST, 0) : position])
    return next((other for other in earlier if not PRONOUN.match(other.text)), None)
