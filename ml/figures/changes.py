"""Rises and falls, as the ratio of the later figure to the earlier, and as their difference."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ml.figures.figure import CHANGE, COUNT, DATE, MULTIPLE, PERCENT, SHIFT, Figure
from ml.figures.numbers import QUALIFIER, ROUNDING, any_of, interval

FACTORS = {"doubled": 2, "tripled": 3, "trebled": 3, "quadrupled": 4, "halved": 0.5}
MULTIPLIED = re.compile(rf"\b(?:(?P<qualifier>{QUALIFIER}) )?(?P<verb>{any_of(FACTORS)})\b", re.IGNORECASE)
MOVED = re.compile(
    r"\b(?:(?P<up>rose|risen|grew|grown|increased|jumped|climbed|soared|(?:went|gone|is|are|was|were) up)"
    r"|fell|fallen|dropped|decreased|declined|shrank|shrunk|(?:went|gone|is|are|was|were) down)(?: by)? $",
    re.IGNORECASE,
)
# What stands between the two figures: "from A in 2018 to B", "B last year, up from A".
FORWARDS = re.compile(r"[^.;]{0,40} to ")
BACKWARDS = re.compile(r"[^.;]{0,40} (?:from|compared (?:with|to)) ")
# Measures are held in base units, in which a difference would puzzle a reader.
SHOWN_BARE = (COUNT, PERCENT, "$", "£", "€")


def changes(text: str, amounts: Sequence[Figure]) -> Iterator[Figure]:
    """Those stated as such: "doubled", "fell by 20%"."""
    for match in MULTIPLIED.finditer(text):
        factor = FACTORS[match["verb"].lower()]
        low, high, slack, approximate = interval(factor, ROUNDING * factor, match["qualifier"])
        # "More than halved" is less than a half.
        if factor < 1:
            low, high = 1 - high, 1 - low
        yield Figure(*match.span(), match[0], MULTIPLE, low, high, slack, approximate, wording=match[0])
    for amount in amounts:
        if amount.kind != DATE and (moved := MOVED.search(text, max(amount.start - 20, 0), amount.start)):
            ends = [(1 if moved["up"] else -1) * max(end, 0) for end in (amount.low, amount.high)]
            kind, slack = SHIFT + amount.kind.replace("points", PERCENT), amount.slack
            if amount.kind == PERCENT:
                kind, ends, slack = CHANGE, [1 + end / 100 for end in ends], slack / 100
            whole = text[moved.start() : amount.end]
            yield Figure(moved.start(), amount.end, whole, kind, min(ends), max(ends), slack, amount.approximate, whole)


def implied_changes(text: str, stated: Sequence[Figure]) -> Iterator[Figure]:
    """Those that can be worked out, for a claim's "doubled" or "rose by 20%" to be held against."""
    yield from (replace(figure, kind=MULTIPLE) for figure in stated if figure.kind == CHANGE)
    worked_out = list(between(text, stated))
    yield from worked_out
    # With no starting level, a change in per cent gives only the direction of the one in points, and the reverse.
    for figure in [] if worked_out else stated:
        if figure.kind == CHANGE:
            low, high = (0, math.inf) if figure.high > 1 else (-math.inf, 0)
            yield replace(figure, kind=SHIFT + PERCENT, low=low, high=high, slack=0, working="per cent, not points")
        elif figure.kind == SHIFT + PERCENT:
            low, high = (1, math.inf) if figure.high > 0 else (-math.inf, 1)
            yield replace(figure, kind=CHANGE, low=low, high=high, slack=0, working="points, not per cent")


def between(text: str, stated: Sequence[Figure]) -> Iterator[Figure]:
    points = [figure for figure in stated if figure.low == figure.high and figure.kind != DATE and not figure.is_change]
    for first, second in pairwise(points):
        gap = text[first.end : second.start]
        if text[: first.start].lower().endswith("from ") and FORWARDS.fullmatch(gap):
            old, new = first, second
        elif BACKWARDS.fullmatch(gap):
            old, new = second, first
        else:
            continue
        if old.kind != new.kind or min(old.low, new.low) <= 0:
            continue
        ratio = new.low / old.low
        # "From 2 to 4 million" has lost a scale on the way.
        if old.kind == COUNT and abs(math.log10(ratio)) > 2.5:
            continue
        words = f"from {old.text} to {new.text}"
        figure = Figure(first.start, second.end, words, MULTIPLE, ratio, ratio, approximate=True)
        slack = ratio * sum(end.slack / end.low for end in (old, new) if end.approximate)
        figure = replace(figure, slack=slack, wording=f"{'rose' if ratio > 1 else 'fell'} {words}")
        yield replace(figure, working=f"{ratio:.3g} times as much")
        way, gain = "up" if ratio > 1 else "down", round(new.low - old.low, 9)
        by = f"{abs(gain):g} points" if old.kind == PERCENT else ""
        working = ", or ".join(filter(None, [f"{way} {abs(ratio - 1):.1%}", by]))
        yield replace(figure, kind=CHANGE, working=working, loosely=1 + gain / 100 if by else math.nan)
        shift = replace(figure, kind=SHIFT + old.kind, low=gain, high=gain, slack=slack * old.low)
        yield replace(shift, working=f"{way} {by or format(abs(gain), ',.10g')}" if old.kind in SHOWN_BARE else "")
