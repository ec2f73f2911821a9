"""A text's CLIP vector. A web process loads no model, so it asks a worker."""

from datetime import timedelta

import numpy as np
from django.db import transaction
from django.utils import timezone

from factdesk.common.model_specs import clip_spec
from factdesk.corpus.images.vectors import packed, unpacked
from factdesk.corpus.models import Phrase
from factdesk.corpus.readers.drafts import fingerprint
from factdesk.jobs.define import job
from factdesk.jobs.queues import Priority, Queue
from factdesk.jobs.state import State

KEPT = timedelta(hours=1)


@transaction.atomic
def ask_for_vector(text: str) -> tuple[State, np.ndarray | None]:
    """Never waits. Ask again while it is queued."""
    spec = clip_spec()
    if not spec:
        return State.DONE, None
    phrase, is_new = Phrase.objects.get_or_create(digest=fingerprint([spec.identity, text]), defaults={"text": text})
    if is_new:
        embed_phrase.configure(priority=Priority.PERSON).defer(pk=phrase.pk)
    if phrase.vector is None:
        return State.QUEUED if phrase.text else State.FAILED, None
    return State.DONE, unpacked(phrase.vector)


def give_up(pk: int, reason: str) -> None:
    Phrase.objects.filter(pk=pk).update(text="")


@job(Queue.SOURCES, give_up=give_up)
def embed_phrase(pk: int) -> None:
    # Imported late: a web process imports this module to queue the job.
    from ml.runtime.picture_model import load_picture_model

    spec, phrase = clip_spec(), Phrase.objects.filter(pk=pk).exclude(text="").first()
    if phrase:
        vector = packed(load_picture_model(spec).embed_text(phrase.text)) if spec else None
        Phrase.objects.filter(pk=pk).update(text="", vector=vector)


def forget_phrases() -> None:
    """One may be a confidential claim, which must not outlive it here."""
    Phrase.objects.filter(created__lt=timezone.now() - KEPT).delete()
