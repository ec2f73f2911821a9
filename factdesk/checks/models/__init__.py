from factdesk.checks.models.batch import Batch
from factdesk.checks.models.claim import Claim, Decision, Evidence, Verdict
from factdesk.checks.models.correction import Correction, Outcome
from factdesk.checks.models.run import Basis, Finding, Run
from factdesk.checks.models.summary import Summary

__all__ = [
    "Basis",
    "Batch",
    "Claim",
    "Correction",
    "Decision",
    "Evidence",
    "Finding",
    "Outcome",
    "Run",
    "Summary",
    "Verdict",
]
