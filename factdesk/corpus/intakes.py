"""Files from a page or the API: kept at once, read by a worker."""

from django.core.exceptions import ValidationError
from django.core.files.base import File
from django.db import transaction

from factdesk.accounts.models import User
from factdesk.common.text import tidy
from factdesk.corpus.collections import refuse_demo
from factdesk.corpus.ingesting import Ingestion
from factdesk.corpus.models import Collection, Document, Upload
from factdesk.corpus.readers.drafts import Problem, Source, fingerprint
from factdesk.corpus.upkeep import catch_up_soon
from factdesk.jobs.define import job
from factdesk.jobs.queues import Priority, Queue
from factdesk.jobs.state import PENDING, State

MAX_UPLOAD = 500 * 2**20
PROBLEMS_KEPT = 100


class Cancelled(Exception):
    pass


@transaction.atomic
def upload(collection: Collection, file: "File[bytes]", by: User, replaces: Document | None = None) -> Upload:
    refuse_demo(collection)
    if replaces and replaces.collection_id != collection.pk:
        raise ValidationError("The document to replace is in another collection.")
    if file.size > MAX_UPLOAD:
        raise ValidationError(f"{file.name} is over the limit of {MAX_UPLOAD // 2**20} MB. Use the ingest command.")
    row = Upload.objects.create(
        collection=collection, replaces=replaces, name=tidy(file.name or ""), file=file, added_by=by
    )
    read_upload.configure(priority=Priority.PERSON).defer(pk=row.pk)
    return row


def cancel(row: Upload) -> None:
    """Documents that are already stored stay."""
    end(row.pk, State.CANCELLED, "Cancelled")


def end(pk: int, state: State, outcome: str, problems: list[str] | None = None) -> None:
    Upload.objects.filter(pk=pk, state__in=PENDING).update(state=state, outcome=outcome, problems=problems or [])
    for row in Upload.objects.filter(pk=pk):
        row.file.storage.delete(row.file.name)


@job(Queue.BULK, give_up=lambda pk, reason: end(pk, State.FAILED, reason))
def read_upload(pk: int) -> None:
    pending = Upload.objects.filter(pk=pk, state__in=PENDING)
    if not pending.update(state=State.RUNNING):
        return
    row = Upload.objects.get(pk=pk)
    problems: list[str] = []
    size = row.file.size or 1

    def note(problem: Problem) -> None:
        if len(problems) < PROBLEMS_KEPT:
            problems.append(tidy(str(problem)))

    def advance(read: int) -> None:
        row.progress += read / size
        if not pending.update(progress=row.progress):
            raise Cancelled

    ingestion = Ingestion(row.collection, note, advance, row.added_by)
    # Two people may each have a minutes.txt, so a file replaces a document only when it is meant to.
    origin = row.replaces.origin if row.replaces else fingerprint(["upload", pk])
    try:
        with row.file.open("rb") as file:
            ingestion.add(Source(file.file, row.name, row.name, origin))
    except Cancelled:
        ingestion.waiting.clear()
    ingestion.finish()
    end(pk, State.DONE if ingestion.tally.total() else State.FAILED, ingestion.summary(), problems)
    catch_up_soon()
