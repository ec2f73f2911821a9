"""Procrastinate looks for jobs in modules of this name."""

from factdesk.checks.batches import predict_batch
from factdesk.checks.running import perform_run

__all__ = ["perform_run", "predict_batch"]
