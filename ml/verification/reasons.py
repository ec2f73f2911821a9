"""What a cross-check found, in a form that a page can put into words."""

from dataclasses import dataclass
from enum import StrEnum

from ml.labels import Label
from ml.pages import Sentence


class Cause(StrEnum):
    FIGURE_AGREES = "figure_agrees"
    FIGURE_DIFFERS = "figure_differs"
    FIGURE_INEXACT = "figure_inexact"
    RATE = "rate"
    OTHER_TIME = "other_time"
    OTHER_NAME = "other_name"
    HEARSAY = "hearsay"
    QUOTED = "quoted"
    PLAN = "plan"
    REVISED = "revised"
    DENIED = "denied"
    DOUBTFUL = "doubtful"


@dataclass(frozen=True)
class Reason:
    """`claimed` and `found` quote the claim and the source. `working` is any arithmetic between them."""

    cause: Cause
    claimed: str = ""
    found: str = ""
    working: str = ""
    sentence: Sentence | None = None


@dataclass(frozen=True)
class Ruling:
    """The label that must stand, whatever the verifiers made of the claim as it was worded.

    `restated` is the claim with the source's figures in place of its own.
    """

    label: Label
    reasons: list[Reason]
    restated: str = ""
