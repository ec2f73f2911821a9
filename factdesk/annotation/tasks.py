"""Procrastinate looks for jobs in modules of this name."""

from factdesk.annotation.importing.uploads import import_upload
from factdesk.annotation.suggesting import suggest_evidence

__all__ = ["import_upload", "suggest_evidence"]
