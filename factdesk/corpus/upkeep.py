import logging
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from procrastinate.contrib.django import app
from procrastinate.exceptions import AlreadyEnqueued

from factdesk.corpus.images.phrases import forget_phrases
from factdesk.corpus.images.reading import read_images
from factdesk.corpus.indexing import update_index, update_vectors
from factdesk.corpus.models import Collection, Image
from factdesk.jobs.queues import Queue
from ml.runtime.spec import ModelError

logger = logging.getLogger(__name__)

# Vectors are made in short turns, so that an upload never waits long behind them.
TURN = 3


@app.periodic(cron="* * * * *")
@app.task(name="catch_up_indexes", queue=Queue.BULK, queueing_lock="catch_up_indexes")
def catch_up_indexes(timestamp: int = 0) -> None:
    """Finishes whatever is unfinished: vectors, images, an interrupted import, a deleted index, a new model."""
    catch_up_words()
    forget_phrases()
    try:
        if not read_images(Image.objects.all(), TURN):
            catch_up_soon()
    except ModelError as error:
        logger.error("Images are waiting to be read. %s", error)


def catch_up_words() -> None:
    # There is a collection for every claim, and an old claim's index is rebuilt when it is next needed.
    recent = Q(for_one_claim=False) | Q(changed__gt=timezone.now() - timedelta(days=1))
    for collection in Collection.objects.filter(recent, removed=False).order_by("document_count"):
        try:
            update_index(collection)
            if not update_vectors(collection, TURN):
                catch_up_soon()
                return
        except Collection.DoesNotExist:
            continue
        except Exception:
            # One damaged index must not hold up the others.
            logger.exception("The index of collection %s could not be updated; `reindex` rebuilds it", collection.pk)


def catch_up_soon() -> None:
    with suppress(AlreadyEnqueued), transaction.atomic():
        catch_up_indexes.defer()
