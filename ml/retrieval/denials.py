"""A fact-check repeats the very claim that it knocks down. This finds the sentence that knocks it down."""

import re
from collections.abc import Sequence

from ml.pages import Sentence

UNTRUE = r"false|untrue|not true|fake|an? (?:hoax|myth|lie|fabrication)|baseless|unfounded|fabricated|debunked"
# "It is false that…" and "that is not true of…" speak of something else.
CALLS_FALSE = re.compile(
    r"\b(?:this|that|it|these|those|they|the (?:claim|post|rumou?r|story|message|video|allegation)s?)"
    rf"(?: claims?)?(?:(?: is| are| was| were| ha(?:s|ve) been|['’]s) (?:\w+ )?(?:{UNTRUE})| (?:is|are)n['’]t true)"
    r"\b(?! (?:that|to|of|for)\b)|^(?:false|not true|wrong)[.!]",
    re.IGNORECASE,
)
CALLS_ALL_FALSE = re.compile(r"\b(?:none|neither) of (?:these|this|them|that|it) (?:is|are|was|were) true\b", re.I)
# Before a colon: a label, or the words that open a list.
ANNOUNCES = re.compile(
    r"(?:myth|false|fake|hoax|misleading|debunked|rumou?r)\W*\d*:|"
    r"[^:]{0,120}\b(?:hoaxes|falsehoods|debunked|(?:false|fake) (?:claims|rumou?rs|stories))\b[^:]{0,80}:",
    re.IGNORECASE,
)
HINT = re.compile(r"false|true|fake|hoax|myth|a lie|fabricat|baseless|unfounded|debunk|mislead|rumo|wrong")
# In sentences.
NEAR, LONGEST_LIST = 2, 8


def denial(sentences: Sequence[Sentence], position: int) -> Sentence | None:
    """It may be the sentence itself, if that carries a label."""
    own, later = sentences[position], sentences[position + 1 : position + 1 + LONGEST_LIST]
    earlier = sentences[max(position - LONGEST_LIST, 0) : position]
    found = [
        *([own] if ANNOUNCES.match(own.text) else []),
        *(s for s in later[:NEAR] if CALLS_FALSE.search(s.text) and not ANNOUNCES.match(s.text)),
        *(s for s in later if CALLS_ALL_FALSE.search(s.text)),
        *(s for s in earlier if ANNOUNCES.fullmatch(s.text)),
    ]
    return found[0] if found else None


def may_deny(text: str) -> bool:
    """A quick look at a whole passage, since nearly none has a denial."""
    return bool(HINT.search(text.lower()))
