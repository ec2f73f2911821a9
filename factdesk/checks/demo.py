"""The demo: a collection about an invented town, and sample claims that the real models then check."""

import json

from django.conf import settings
from django.db import transaction

from factdesk.checks.claims import erase_claim, submit_claim
from factdesk.checks.models import Claim
from factdesk.corpus.collections import create_collection, remove_collection
from factdesk.corpus.indexing import update_vectors
from factdesk.corpus.ingesting import Ingestion, files_under
from factdesk.corpus.models import Collection
from factdesk.corpus.readers.drafts import Problem
from factdesk.jobs.queues import Priority

NAME = "Harrowmere demo"
DESCRIPTION = "Fiction. The town, its people and all its figures are invented."


def load_demo() -> None:
    """Safe to run again, and so to interrupt."""

    def refuse(problem: Problem) -> None:
        raise ValueError(f"The demo's own files are damaged: {problem}")

    folder = settings.FIXTURES / "demo"
    collection = Collection.objects.shared().filter(is_demo=True).first() or create_collection(
        NAME, description=DESCRIPTION, is_demo=True
    )
    ingestion = Ingestion(collection, refuse)
    for path in files_under([folder / "documents"]):
        ingestion.add_path(path)
    ingestion.finish()
    update_vectors(collection)
    with transaction.atomic():
        if not Claim.objects.filter(is_sample=True).exists():
            for sample in reversed(json.loads((folder / "claims.json").read_text(encoding="utf-8"))):
                details = {name: sample[name] for name in ("claimant", "claimed_on")}
                submit_claim(None, sample["claim"], [collection], Priority.NOBODY, is_sample=True, **details)


@transaction.atomic
def remove_demo() -> None:
    """Claims that people entered stay, with their quotes."""
    for claim in Claim.objects.filter(is_sample=True):
        erase_claim(claim)
    for collection in Collection.objects.shared().filter(is_demo=True):
        remove_collection(collection)
