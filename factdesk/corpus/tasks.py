"""Procrastinate looks for jobs in modules of this name."""

from factdesk.corpus.images.phrases import embed_phrase
from factdesk.corpus.intakes import take_in_for_collection
from factdesk.corpus.upkeep import catch_up_indexes

__all__ = ["catch_up_indexes", "embed_phrase", "take_in_for_collection"]
