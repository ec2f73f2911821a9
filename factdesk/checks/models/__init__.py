from factdesk.checks.models.batch import Batch
from factdesk.checks.models.claim import Claim, Decision, Evidence, Verdict
from factdesk.checks.models.run import Basis, Finding, Run

__all__ = ["Basis", "Batch", "Claim", "Decision", "Evidence", "Finding", "Run", "Verdict"]
