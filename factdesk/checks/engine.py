"""The models, for workers and commands. A web process never calls anything here."""

from collections.abc import Sequence
from functools import cache

from django.conf import settings
from django.core.exceptions import ValidationError

from factdesk.common.model_specs import embedder_spec, ranker_spec, verifier_spec
from factdesk.corpus.collections import refuse_empty
from factdesk.corpus.models import Collection
from factdesk.corpus.shelves import open_shelf
from ml.checker import Checker
from ml.retrieval.passages import Shelf
from ml.runtime.model import load_model
from ml.verification.calibration import calibration_for
from ml.verification.verifier import Verifier


@cache
def checker() -> Checker:
    verifier = verifier_spec()
    return Checker(
        ranker=load_model(ranker_spec()),
        embedder=load_model(embedder_spec()),
        verifier=Verifier(load_model(verifier)),
        calibration=calibration_for(verifier.identity, settings.CALIBRATION),
    )


def model_versions() -> dict[str, str]:
    models = checker()
    return {
        "verifier": models.verifier.model.version,
        "ranker": models.ranker.version,
        "embedder": models.embedder.version,
    }


def readable(claim: str) -> str:
    if not checker().can_read(claim):
        raise ValidationError("The claim is too long for the model to read whole. Check one statement at a time.")
    return claim


def shelves_of(collections: Sequence[Collection]) -> list[Shelf]:
    """Having nothing to search is a failure. It must not come out as "not enough info"."""
    refuse_empty(collections)
    shelves = [open_shelf(collection) for collection in collections]
    for collection, shelf in zip(collections, shelves, strict=True):
        if collection.document_count and not len(shelf.lexical):
            raise ValidationError(f'The search index of "{collection}" is being built. Try again in a minute.')
    return shelves
