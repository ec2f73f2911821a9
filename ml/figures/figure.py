"""What a stated figure allows, and how two of them stand to each other."""

import math
from dataclasses import dataclass
from enum import StrEnum

DATE, COUNT, PERCENT, MULTIPLE, CHANGE = "date", "count", "%", "multiple", "change"
# Before a kind, this means a rise or fall by an amount of it. For percentages, that is in points.
SHIFT = "by "


class Relation(StrEnum):
    AGREES = "agrees"
    DIFFERS = "differs"
    OPEN = "open"


@dataclass(frozen=True)
class Figure:
    """Only figures of one `kind` compare: a dimension, a currency or one of the constants above.

    `low` and `high` are in the kind's base unit, and `slack` is how far rounding may have moved them.
    `wording` can stand in a sentence where another figure of the kind stood. `working` shows any arithmetic.
    `loosely` is what a careless speaker might call it, such as "5%" for five points.
    """

    start: int
    end: int
    text: str
    kind: str
    low: float
    high: float
    slack: float = 0.0
    approximate: bool = False
    wording: str = ""
    working: str = ""
    loosely: float = math.nan

    @property
    def is_change(self) -> bool:
        return self.kind == CHANGE or self.kind.startswith(SHIFT)

    @property
    def is_bounded(self) -> bool:
        return math.isfinite(self.high - self.low)

    def overlaps(self, other: "Figure") -> bool:
        return self.start < other.end and other.start < self.end

    def same_as(self, other: "Figure") -> bool:
        return (self.kind, self.low, self.high) == (other.kind, other.low, other.high)


def relation(claimed: Figure, found: Figure) -> Relation:
    """A claim may round the source's figure. It may not be more exact than its source."""
    low, high = claimed.low - claimed.slack, claimed.high + claimed.slack
    doubt = found.slack if found.approximate and not claimed.slack else 0
    if claimed.same_as(found) or (low <= found.low - doubt and found.high + doubt <= high):
        return Relation.AGREES
    if (found.high + found.slack < low or high < found.low - found.slack) and not low <= found.loosely <= high:
        return Relation.DIFFERS
    return Relation.OPEN
