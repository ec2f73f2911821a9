"""Procrastinate looks for jobs in modules of this name."""

from factdesk.checks.batches import predict_batch
from factdesk.checks.correcting import verify_correction
from factdesk.checks.highlighting import highlight_run
from factdesk.checks.running import perform_run
from factdesk.checks.sourcing import take_in_for_claim
from factdesk.checks.suggesting import suggest_corrections
from factdesk.checks.summarizing import write_summary

__all__ = [
    "highlight_run",
    "perform_run",
    "predict_batch",
    "suggest_corrections",
    "take_in_for_claim",
    "verify_correction",
    "write_summary",
]
