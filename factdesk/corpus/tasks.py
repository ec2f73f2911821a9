"""Procrastinate looks for jobs in modules of this name."""

from factdesk.corpus.upkeep import catch_up_indexes
from factdesk.corpus.uploads import read_upload

__all__ = ["catch_up_indexes", "read_upload"]
