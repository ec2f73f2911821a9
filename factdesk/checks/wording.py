"""Newsroom words for FEVER's labels. Files and the API keep the labels."""

from typing import NamedTuple

from ml.labels import Label


class Words(NamedTuple):
    """`tone` names both the icon and the colour."""

    tone: str
    suggestion: str
    stance: str
    verdict: str


WORDS = {
    Label.SUPPORTS: Words("supports", "Evidence supports this", "Supports", "Supported"),
    Label.REFUTES: Words("refutes", "Evidence contradicts this", "Contradicts", "Contradicted"),
    Label.NOT_ENOUGH_INFO: Words("unsettled", "Not enough evidence", "Does not settle it", "Unproven"),
}
CONFLICT = Words("conflict", "Sources disagree", "", "")
LABEL_CHOICES = [(label.value, words.verdict) for label, words in WORDS.items()]
