"""A verdict's reasons and parts as plain data, for a run's row and for a file of predictions."""

from collections.abc import Callable
from typing import Any

from factdesk.checks.wording import REASONS
from ml.pages import Sentence
from ml.verification.verdict import Verdict

# Gives what stands for a sentence in the output.
Cite = Callable[[Sentence], Any]


def reasons_of(verdict: Verdict, cite: Cite) -> list[dict[str, Any]]:
    return [
        {
            "cause": reason.cause,
            "message": REASONS[reason.cause],
            "claimed": reason.claimed,
            "found": reason.found,
            "working": reason.working,
            "evidence": reason.sentence and cite(reason.sentence),
        }
        for reason in verdict.reasons
    ]


def parts_of(verdict: Verdict, cite: Cite) -> list[dict[str, Any]]:
    shown = {finding.sentence for finding in verdict.findings}
    return [
        {
            "claim": part.claim,
            "label": part.label,
            "conflicting": part.conflicting,
            "evidence": [cite(found.sentence) for found in part.findings if found.deciding and found.sentence in shown],
            "reasons": reasons_of(part, cite),
        }
        for part in verdict.parts
    ]
