"""Files, pasted text, addresses and searches from a page or the API: recorded at once, taken in by a worker."""

import io
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile, File
from django.db import transaction

from factdesk.accounts.models import User
from factdesk.common.text import tidy
from factdesk.corpus.collections import refuse_demo
from factdesk.corpus.images.taking_in import take_in_images
from factdesk.corpus.indexing import update_vectors
from factdesk.corpus.ingesting import EMBEDDING_SECONDS, MAX_KEPT, Cancelled, Ingestion
from factdesk.corpus.models import Collection, Document, Intake, OutsideSettings
from factdesk.corpus.outside.http import OutsideError
from factdesk.corpus.outside.pages import snapshot
from factdesk.corpus.outside.services import page_fetcher, service_named
from factdesk.corpus.readers.drafts import MAX_TITLE, MB, Draft, Item, Problem, Source, fingerprint
from factdesk.corpus.readers.files import IMAGES, MANY_DOCUMENTS, read_file, suffix_of
from factdesk.corpus.upkeep import catch_up_soon
from factdesk.jobs.arrivals import PROBLEMS_KEPT
from factdesk.jobs.define import job
from factdesk.jobs.queues import Priority, Queue
from factdesk.jobs.state import PENDING, State

# A larger file for a collection is bulk work, and so is an image: 500 of them must not hold up a claim's sources.
QUICK = 5 * MB


def record(
    collection: Collection,
    by: User,
    files: Sequence["File[bytes]"] = (),
    url: str = "",
    title: str = "",
    text: str = "",
    replaces: Document | None = None,
) -> list[Intake]:
    """An intake for each thing given. An oversized file fails alone, and the rest go on."""
    refuse_demo(collection)
    rows = [Intake(kind=Intake.Kind.FILE, name=tidy(file.name or ""), file=file, replaces=replaces) for file in files]
    if replaces and any(suffix_of(row.name) in MANY_DOCUMENTS for row in rows):
        raise ValidationError("A new version must be one document, not an archive or a dump.")
    if replaces and replaces.versions.filter(images__is_claim=True).exists():
        raise ValidationError("This screenshot is the claim. Enter another one as a new claim.")
    if url:
        rows.append(Intake(kind=Intake.Kind.PAGE, name=url))
    if text.strip():
        name = tidy(title)[:MAX_TITLE] or "Pasted text"
        rows.append(Intake(kind=Intake.Kind.TEXT, name=name, file=ContentFile(text.encode(), "text")))
    if not rows:
        raise ValidationError("Choose a file, give an address or paste some text.")
    for row in rows:
        row.collection, row.added_by = collection, by
        if row.file and row.file.size > MAX_KEPT:
            row.file, row.state = "", State.FAILED
            row.outcome = f"It is over the limit of {MAX_KEPT // MB} MB for an upload. The ingest command has none."
        row.save()
    return rows


@transaction.atomic
def add_sources(collection: Collection, by: User, **given: Any) -> list[Intake]:
    rows = record(collection, by, **given)
    for row in rows:
        queue = Queue.BULK if row.file and (row.file.size > QUICK or suffix_of(row.name) in IMAGES) else Queue.SOURCES
        take_in_for_collection.configure(queue=queue, priority=Priority.PROGRAM).defer(pk=row.pk)
    return rows


def cancel(row: Intake) -> None:
    """Documents that are already stored stay."""
    Intake.end(row.pk, State.CANCELLED, outcome="Cancelled")


def fail(pk: int, reason: str) -> None:
    Intake.end(pk, State.FAILED, outcome=reason)


@job(Queue.SOURCES, give_up=fail)
def take_in_for_collection(pk: int) -> None:
    take_in(pk)


def take_in(pk: int, then: Callable[[Intake], object] = lambda _: None) -> None:
    """`then` runs if it brought any document, in the transaction that marks it done, and before that if images wait."""
    pending = Intake.objects.filter(pk=pk, state__in=PENDING)
    if not pending.update(state=State.RUNNING, progress=0):
        return
    row, problems, reported = Intake.objects.get(pk=pk), list[str](), time.monotonic()
    size = row.file.size if row.file else 0

    def note(problem: Problem) -> None:
        if len(problems) < PROBLEMS_KEPT:
            problems.append(problem.cause if problem.where == row.name else str(problem))

    def advance(read: int) -> None:
        nonlocal reported
        row.progress += read / size
        if time.monotonic() - reported > 0.3:
            reported = time.monotonic()
            if not pending.update(progress=row.progress):
                raise Cancelled

    ingestion = Ingestion(row.collection, note, advance, row.added_by)
    try:
        gather(row, ingestion)
        if not pending.exists():
            raise Cancelled
        ingestion.finish()
        is_news = take_in_images(row, ingestion, then)
    except Cancelled:
        catch_up_soon()
        return
    except OutsideError as error:
        fail(pk, f"The search failed: {error}.")
        return
    except ValidationError as refusal:
        fail(pk, " ".join(refusal.messages))
        return
    if (ingestion.changed and not update_vectors(row.collection, EMBEDDING_SECONDS)) or ingestion.images().waiting():
        catch_up_soon()
    with transaction.atomic():
        arrived = ingestion.tally.total()
        # First, because it may lock a claim, and everything else locks a claim before its intakes.
        if arrived and is_news:
            then(row)
        state = State.FAILED if problems and not arrived else State.DONE
        Intake.end(pk, state, outcome=ingestion.summary(), problems=problems)


def gather(row: Intake, ingestion: Ingestion) -> None:
    # Two people may each have a minutes.txt, so a file replaces a document only when it is meant to.
    origin = row.replaces.origin if row.replaces else fingerprint(["intake", row.pk])
    items: Iterable[Item] = ()
    if row.kind == Intake.Kind.FILE:
        ingestion.add_path(Path(row.file.path), row.name, origin)
    elif row.kind == Intake.Kind.TEXT:
        source = Source(io.BytesIO(Path(row.file.path).read_bytes()), "pasted.txt", row.name, origin)
        items = (replace(i, name=row.name, title=row.name) if isinstance(i, Draft) else i for i in read_file(source))
    elif row.kind == Intake.Kind.PAGE:
        items = snapshot(page_fetcher(OutsideSettings.current()), row.name)
    else:
        items = service_named(row.service, OutsideSettings.current()).search(row.query)
    for item in items:
        ingestion.add(item)
