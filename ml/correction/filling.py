"""Filling a blank in the claim with words of the evidence."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ml.correction.edits import ARTICLE, WORD, Edit, Kind, article_for
from ml.correction.grammar import NAME
from ml.correction.masks import content
from ml.runtime.model import Model
from ml.runtime.spec import LONGEST_FILL
from ml.verification.highlights import Span

FILLS_PER_BLANK = 12
NEVER = -40.0
# The filler expects a full stop, not an emoji or nothing.
TAIL = re.compile(r"[^\w%)\"”]*$")


class Blank(NamedTuple):
    """`article` is the "a" or "an" that the filler sees before it, since the right one is not yet known."""

    start: int
    end: int
    article: str = ""


def blank(number: int) -> str:
    return f"<extra_id_{number}>"


def prompt(evidence: str, masked: str) -> str:
    """As T5 was pretrained: running text with a gap in it. A corrector is trained on the same."""
    return f"{evidence} {masked}"


def fill(filler: Model, claim: str, masks: Sequence[Span], evidence: str) -> list[Edit]:
    blanks = [Blank(*mask, a) for mask in masks for a in (("a", "an") if ARTICLE.search(claim[: mask[0]]) else ("",))]
    # A word after a bracket or a quote would be other tokens than the same word after a space.
    source = re.sub(r"(?<=[(\[\"“‘])(?=\w)", " ", evidence)
    pairs = [(prompt(evidence, masked(claim, b)), pool(claim[b.start : b.end], source)) for b in blanks]
    found = []
    for each, pair, row in zip(blanks, pairs, filler(pairs), strict=True):
        encoding = filler.encode(pair)
        offsets = [offset for offset, side in zip(encoding.offsets, encoding.type_ids, strict=True) if side]
        odds = dict(runs(row, offsets))
        old_odds = odds.get((0, each.end - each.start), NEVER)
        fills = [
            Edit(each.start, each.end, pair[1][start:end].strip(), Kind.FILL, chance, old_odds)
            for (start, end), chance in sorted(odds.items(), key=lambda item: -item[1])
            if start > each.end - each.start and is_phrase(pair[1], start, end)
        ]
        found += [edit for edit in fills if each.article in ("", article_for(edit.text))][:FILLS_PER_BLANK]
    return found


def pool(old: str, evidence: str) -> str:
    """The old words come first, to be scored too. The filler tries few starts, so a name is offered only names."""
    if NAME.fullmatch(old) and (names := NAME.findall(evidence)):
        return " | ".join([old, *dict.fromkeys(names)])
    return f"{old} | {evidence}"


def masked(claim: str, gap: Blank) -> str:
    before = claim[: gap.start]
    return f"{ARTICLE.sub(f'{gap.article} ', before)}{blank(0)}{TAIL.sub('.', claim[gap.end :], count=1)}"


def runs(row: np.ndarray, offsets: Sequence[Span]) -> Iterator[tuple[Span, float]]:
    chances = row.reshape(-1, LONGEST_FILL)
    for first, further in zip(*chances.nonzero(), strict=True):
        if first + further < len(offsets):
            yield (offsets[first][0], offsets[first + further][1]), max(math.log(chances[first, further]), NEVER)


def is_phrase(text: str, start: int, end: int) -> bool:
    """Whole words from one clause, with no loose end."""
    start += text[start] == " "
    words = [
        word for word in WORD.finditer(text, max(start - 40, 0), end + 40) if start < word.end() and word.start() < end
    ]
    if not words or (words[0].start(), words[-1].end()) != (start, end):
        return False
    return bool(content(words[-1][0])) and not re.search(
        r'[;:()\[\]"“”|]|--|\w\w\. |, [a-z]|\b[a-z]+,', text[start:end]
    )
