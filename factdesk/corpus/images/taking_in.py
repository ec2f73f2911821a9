"""The images of an intake, which come after its text."""

from collections.abc import Callable

from django.db import transaction

from factdesk.corpus.images.reading import image_problems, read_images
from factdesk.corpus.indexing import update_vectors
from factdesk.corpus.ingesting import EMBEDDING_SECONDS, Cancelled, Ingestion
from factdesk.corpus.models import Intake
from factdesk.corpus.readers.drafts import Problem
from factdesk.jobs.state import PENDING
from ml.runtime.spec import ModelError


def take_in_images(row: Intake, ingestion: Ingestion, then: Callable[[Intake], object]) -> bool:
    """Whether anything has come that `then` has not heard of. A collection's documents leave theirs for later."""
    images, pending = ingestion.images(), Intake.objects.filter(pk=row.pk, state__in=PENDING)
    count = images.waiting().count() if row.collection.for_one_claim or not ingestion.has_text else 0
    if not count:
        return True
    if ingestion.has_text:
        update_vectors(row.collection, EMBEDDING_SECONDS)
        with transaction.atomic():
            then(row)
            pending.update(progress=0, outcome="Its text is in. Reading its images…")

    def advance(read: int) -> None:
        if not pending.update(progress=1 - images.waiting().count() / count):
            raise Cancelled

    try:
        read_images(images, on_progress=advance)
    except ModelError as error:
        ingestion.on_problem(Problem(row.name, f"its images are kept, and will be read later. {error}"))
    for problem in image_problems(images):
        ingestion.on_problem(problem)
    return not ingestion.has_text or any(image.sentences.exists() for image in images)
