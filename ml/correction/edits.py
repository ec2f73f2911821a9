"""Changes to a claim's wording, and the small repairs that keep it grammatical."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from enum import StrEnum
from typing import NamedTuple

# An initial keeps its stop, and "U.S." or "1,200" is one word. A possessive is a word of its own.
WORD = re.compile(r"(?:[A-Z]\.){2,}|[A-Z]\.(?= [A-Z])|[$£€]?\w+(?:(?:[.,](?=\d)|[-–&/]|['’](?!s\b))\w+)*%?|['’]s\b")
TOKEN = re.compile(rf"{WORD.pattern}|\S")
ARTICLE = re.compile(r"\b[Aa]n? $")
VOWEL_SOUND = re.compile(
    r"(?!(?i:uni(?![dmn])|us[aeu]|ut[aeio]|uk|ur[aou]|ug|eu|one\b|once\b)|U[A-Z.])[aeiouAEIOUÉé]"
    r"|(?i:hour|hono|hones|heir)|[FHLMNRSX](?:[A-Z]{0,2}\b|\.)|8|1[18](?:\d\d)?(?!\d)"
)


class Kind(StrEnum):
    FILL = "fill"
    AMOUNT = "amount"
    DATE = "date"
    OPPOSITE = "opposite"
    SWAP = "swap"
    AFFIRM = "affirm"
    WIDEN = "widen"
    DENY = "deny"


class Edit(NamedTuple):
    """`odds` is the filler's log probability of the new words, and `old_odds` of those that they replace."""

    start: int
    end: int
    text: str
    kind: Kind
    odds: float = 0.0
    old_odds: float = 0.0


def article_for(text: str) -> str:
    return "an" if VOWEL_SOUND.match(text) else "a"


def apply(claim: str, edits: Iterable[Edit]) -> str:
    """The edits must not overlap."""
    for edit in sorted(edits, reverse=True):
        before, after = claim[: edit.start], edit.text + claim[edit.end :]
        if not edit.text and (not before or before.endswith(" ")):
            after = after.lstrip()
            before = before.rstrip() if re.match(r"[.,;]|$", after) else before
        if article := ARTICLE.search(before):
            before = f"{before[: article.start() + 1]}{article_for(after)[1:]} "
        claim = before + after if before else after[:1].upper() + after[1:]
    return claim


def differences(old: str, new: str) -> list[tuple[str, str]]:
    """Both texts in aligned pieces, word by word. The two sides of a piece are equal where nothing changed."""
    a, b = (re.findall(rf"\s*(?:{TOKEN.pattern})", text) for text in (old, new))
    matcher = SequenceMatcher(None, a, b, autojunk=False)
    return [("".join(a[i:j]), "".join(b[k:m])) for _, i, j, k, m in matcher.get_opcodes()]
