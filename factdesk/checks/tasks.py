"""Procrastinate looks for jobs in modules of this name."""

from factdesk.checks.batches import predict_batch
from factdesk.checks.running import perform_run
from factdesk.checks.sourcing import take_in_for_claim

__all__ = ["perform_run", "predict_batch", "take_in_for_claim"]
