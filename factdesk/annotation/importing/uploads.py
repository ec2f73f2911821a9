"""A file from a page or the API: kept at once, and imported by a worker."""

from django.core.exceptions import ValidationError
from django.core.files.base import File
from django.db import transaction

from factdesk.annotation.importing.storing import REFUSED, Import
from factdesk.annotation.models import Project, Upload
from factdesk.common.text import tidy
from factdesk.corpus.intakes import QUICK
from factdesk.corpus.readers.drafts import MB, Problem, Source, fingerprint
from factdesk.jobs.arrivals import PROBLEMS_KEPT
from factdesk.jobs.define import job
from factdesk.jobs.queues import Priority, Queue
from factdesk.jobs.state import PENDING, State

MAX_UPLOAD = 500 * MB


@transaction.atomic
def add_upload(project: Project, file: "File[bytes]", relabel: bool = False) -> Upload:
    if file.size > MAX_UPLOAD:
        raise ValidationError(f"The file is over the limit of {MAX_UPLOAD // MB} MB. Use the import_claims command.")
    upload = project.uploads.create(name=tidy(file.name or ""), file=file, relabel=relabel)
    queue = Queue.BULK if file.size > QUICK else Queue.SOURCES
    import_upload.configure(queue=queue, priority=Priority.PROGRAM).defer(pk=upload.pk)
    return upload


def cancel_upload(upload: Upload) -> None:
    """Claims that are already stored stay."""
    Upload.end(upload.pk, State.CANCELLED)


@job(Queue.SOURCES, give_up=lambda pk, reason: Upload.end(pk, State.FAILED, problems=[reason]))
def import_upload(pk: int) -> None:
    pending, problems = Upload.objects.filter(pk=pk, state__in=PENDING), list[str]()
    if not pending.update(state=State.RUNNING):
        return

    def note(problem: Problem) -> None:
        if len(problems) < PROBLEMS_KEPT:
            problems.append(str(problem))

    upload = Upload.objects.get(pk=pk)
    importing = Import(upload.project, note, upload.relabel)
    with upload.file.open("rb") as file:
        for _ in importing.run(Source(file.file, upload.name, upload.name, fingerprint(pk))):
            if not pending.update(outcome=importing.summary()):
                return
    state = State.FAILED if importing.tally.total() == importing.tally[REFUSED] else State.DONE
    with transaction.atomic():
        Upload.end(pk, state, outcome=importing.summary(), problems=problems)
