"""Procrastinate looks for jobs in modules of this name."""

from factdesk.checks.batches import predict_batch
from factdesk.checks.highlighting import highlight_run
from factdesk.checks.running import perform_run
from factdesk.checks.sourcing import take_in_for_claim

__all__ = ["highlight_run", "perform_run", "predict_batch", "take_in_for_claim"]
