"""Evidence that a model suggests, found ahead of the labellers. No verifier runs, so there is no label to leak."""

import logging
from contextlib import suppress

from django.db import transaction
from procrastinate.exceptions import AlreadyEnqueued

from factdesk.annotation.models import Claim, Project
from factdesk.annotation.vocabulary import Kind
from factdesk.common.model_specs import embedder_spec, ranker_spec
from factdesk.common.text import tidy
from factdesk.corpus.indexing import update_index
from factdesk.corpus.shelves import open_shelf
from factdesk.jobs.define import job
from factdesk.jobs.queues import Priority, Queue
from ml.checker import Finder, Question
from ml.runtime.model import load_model

logger = logging.getLogger(__name__)

SUGGESTIONS = 3
# A few seconds' work, so that an upload never waits long behind it.
CLAIMS_PER_TURN = 64


def suggest_soon(project: Project) -> None:
    if project.suggests_evidence:
        turn = suggest_evidence.configure(queueing_lock=f"suggest {project.pk}", priority=Priority.NOBODY)
        with suppress(AlreadyEnqueued), transaction.atomic():
            turn.defer(pk=project.pk)


@job(Queue.BULK, give_up=lambda pk, reason: logger.error("Project %s gets no suggested evidence. %s", pk, reason))
def suggest_evidence(pk: int) -> None:
    project = Project.objects.filter(pk=pk, suggests_evidence=True).first()
    if not project:
        return
    waiting = project.slots.filter(kind=Kind.LABEL, is_done=False, claim__suggested__isnull=True).order_by("position")
    claims = dict(waiting.values_list("claim", "claim__text")[:CLAIMS_PER_TURN])
    if not claims:
        return
    update_index(project.collection)
    shelves, finder = [open_shelf(project.collection)], Finder(load_model(ranker_spec()), load_model(embedder_spec()))
    rankings = finder.rankings([Question(tidy(text), shelves) for text in claims.values()])
    for claim, ranked in zip(claims, rankings, strict=True):
        suggested = [[found.sentence.page, found.sentence.line] for found in ranked[:SUGGESTIONS]]
        Claim.objects.filter(pk=claim).update(suggested=suggested)
    suggest_soon(project)
