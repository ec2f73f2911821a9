"""Newsroom words for FEVER's labels. Files and the API keep the labels."""

from typing import NamedTuple

from ml.labels import Label
from ml.verification.reasons import Cause


class Words(NamedTuple):
    """`tone` names both the icon and the colour."""

    tone: str
    suggestion: str
    stance: str
    verdict: str
    correction: str = ""


WORDS = {
    Label.SUPPORTS: Words(
        "supports", "Evidence supports this", "Supports", "Supported", "The evidence supports the correction"
    ),
    Label.REFUTES: Words(
        "refutes", "Evidence contradicts this", "Contradicts", "Contradicted", "The evidence contradicts the correction"
    ),
    Label.NOT_ENOUGH_INFO: Words(
        "unsettled",
        "Not enough evidence",
        "Does not settle it",
        "Unproven",
        "The evidence does not settle the correction",
    ),
}
CONFLICT = Words("conflict", "Sources disagree", "", "")
REASONS = {
    Cause.FIGURE_AGREES: "The source bears this out.",
    Cause.FIGURE_DIFFERS: "These cannot both be right.",
    Cause.FIGURE_INEXACT: "The source is not exact enough to settle this.",
    Cause.RATE: "The source gives a rate, not a count.",
    Cause.OTHER_TIME: "The source is about another time.",
    Cause.OTHER_NAME: "The source seems to be about someone or somewhere else.",
    Cause.HEARSAY: "The source only reports an allegation or a rumour.",
    Cause.QUOTED: "The source only quotes someone who says so.",
    Cause.REVISED: "A source speaks of a correction or a revision. Read which version stands.",
    Cause.DENIED: "The source repeats a statement only to call it false.",
    Cause.DOUBTFUL: "The models lean towards support, but are less than half sure.",
    Cause.PLAN: "The source speaks only of a plan or a possibility.",
}
LABEL_CHOICES = [(label.value, words.verdict) for label, words in WORDS.items()]
