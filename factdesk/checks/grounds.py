"""Which of a claim's quotes the models are given, after its search."""

from django.core.exceptions import ValidationError

from factdesk.checks.models import Claim, Decision, Evidence, Run
from ml.correction.corrector import grounds
from ml.verification.verdict import Finding

# More would overflow what the verifier reads at once.
MAX_SELECTION = 10
SOURCE = "sentence__version__document"


def accepted_evidence(claim: Claim) -> list[Evidence]:
    accepted = list(claim.evidence.filter(decision=Decision.ACCEPTED).select_related(SOURCE))
    if len(accepted) > MAX_SELECTION:
        raise ValidationError(f"The model can weigh {MAX_SELECTION} sentences at most. Accept fewer.")
    return accepted


def evidence_of(run: Run) -> list[Evidence]:
    """What a correction may rest on. Nothing that a person has rejected is among it."""
    rows = run.findings.exclude(evidence__decision=Decision.REJECTED).select_related(f"evidence__{SOURCE}")
    quotes = {row.evidence.as_value(): row for row in rows}
    kept = grounds([Finding(sentence, None, row.deciding) for sentence, row in quotes.items()])
    return [quotes[sentence].evidence for sentence in kept]
