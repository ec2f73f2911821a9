"""Predictions for a web request, made by a worker while the request waits."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from factdesk.checks import predicting
from factdesk.checks.models import Batch
from factdesk.corpus.models import Collection
from factdesk.jobs.define import job
from factdesk.jobs.queues import Priority, Queue
from factdesk.jobs.status import wait_until, worker_is_alive

PATIENCE = timedelta(minutes=10)
# So few claims take no longer than one person's check, and need not wait behind an import.
FEW = 2


class NoAnswer(Exception):
    pass


def predict_by_worker(claims: list[str], collections: Sequence[Collection]) -> list[predicting.Prediction]:
    queue = Queue.CHECKS if len(claims) <= FEW else Queue.BULK
    if not worker_is_alive(queue):
        raise NoAnswer("No worker is running.")
    with transaction.atomic():
        # Those whose web process died before it could tidy up.
        Batch.objects.filter(created__lt=timezone.now() - 2 * PATIENCE).delete()
        batch = Batch.objects.create(claims=claims)
        batch.collections.set(collections)
        predict_batch.configure(queue=queue, priority=Priority.PROGRAM).defer(pk=batch.pk)
    try:
        unanswered = Batch.objects.filter(pk=batch.pk, predictions__isnull=True, error="")
        wait_until(lambda: not unanswered.exists(), PATIENCE.total_seconds())
        batch.refresh_from_db()
    finally:
        Batch.objects.filter(pk=batch.pk).delete()
    if batch.predictions is None:
        raise NoAnswer(batch.error or "The workers are busy. Try again with fewer claims.")
    return batch.predictions


def fail(pk: int, reason: str) -> None:
    Batch.objects.filter(pk=pk).update(error=reason)


@job(Queue.BULK, give_up=fail)
def predict_batch(pk: int) -> None:
    wanted = Batch.objects.filter(pk=pk)
    for batch in wanted:
        collections = list(batch.collections.all())
        rows = predicting.batches({"claim": claim} for claim in batch.claims)
        # It stops early if the request has given up waiting.
        predictions = [p for part in rows if wanted.exists() for p in predicting.predict(part, collections)]
        wanted.update(predictions=predictions)
