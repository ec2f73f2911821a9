"""Which of an image's sentences only repeat a screenshot, in whatever type or template."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher, get_close_matches

from ml.retrieval.denials import ANNOUNCES, may_deny
from ml.vision.prints import tokens

NEGATION = re.compile(r"\b(?:not?|never|nor|none|nobody|cannot|den(?:y|ie[sd]))\b|n['’]t\b", re.IGNORECASE)
# A repost may put this many words of its own around it: a name, or "Breaking".
FRAMING = 6
FEWEST_WORDS = 3


def repeated(sentences: Sequence[str], statements: Sequence[str], *, is_copy: bool) -> set[str]:
    """In a copy of its pixels, the sentence that is most like a statement is that one, however badly it was read."""
    found = {sentence for sentence in sentences if any(repeats(sentence, statement) for statement in statements)}
    if is_copy:
        found |= {match for statement in statements for match in get_close_matches(statement, sentences, 1)}
    # A label that calls it false is what this image adds.
    return {sentence for sentence in found if sentence in statements or not ANNOUNCES.match(sentence)}


def repeats(sentence: str, statement: str) -> bool:
    """One holds the other word for word, and whatever more the sentence has does not dispute it."""
    ours, theirs = tokens(sentence), tokens(statement)
    if bool(NEGATION.search(sentence)) > bool(NEGATION.search(statement)) or may_deny(sentence) > may_deny(statement):
        return False
    if min(len(ours), len(theirs)) < FEWEST_WORDS:
        return ours == theirs
    steps = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    framing = 0
    for n, (step, a, b, c, d) in enumerate(steps):
        if step in ("insert", "delete") and n in (0, len(steps) - 1):
            framing += b - a
        elif not is_misreading("".join(ours[a:b]), "".join(theirs[c:d])):
            return False
    return framing <= min(FRAMING, len(ours) / 2)


def is_misreading(a: str, b: str) -> bool:
    """A letter or an article may differ. Another figure is another statement."""
    if a.isdigit() and b.isdigit():
        return a == b
    shared = sum(block.size for block in SequenceMatcher(None, a, b, autojunk=False).get_matching_blocks())
    return max(len(a), len(b)) - shared <= 1 or {a, b} <= {"", "a", "an", "the"}
