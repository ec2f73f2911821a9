"""Shortening a very long sentence without changing a word of what is left."""

import re
from functools import lru_cache

from ml.retrieval.terms import terms

LONGEST = 70
# The opening stays, because it says who is speaking or what is denied.
OPENING = 15
GAP = "[…]"
# A source's own would pass for the summary's citations.
FOOTNOTE = re.compile(r" ?\[ ?(?:\d{1,3}|edit|citation needed) ?\]")


@lru_cache(256)
def excerpt(text: str, claim: str) -> str:
    """Its opening, and the stretch that has the most of the claim."""
    text = FOOTNOTE.sub("", text).strip() or text
    said, wanted, width = text.split(), terms(claim), LONGEST - OPENING
    if len(said) <= LONGEST:
        return text
    held = [terms(word) & wanted for word in said]
    starts = range(OPENING, len(said) - width + 1)
    covered = [len(frozenset().union(*held[start : start + width])) for start in starts]
    best = [start for start, count in zip(starts, covered, strict=True) if count == max(covered)]
    start = OPENING if OPENING in best else best[len(best) // 2]
    gaps = [GAP] * (start > OPENING), [GAP] * (start + width < len(said))
    return " ".join([*said[:OPENING], *gaps[0], *said[start : start + width], *gaps[1]])
