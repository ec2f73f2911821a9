"""Something that a person has sent, which a worker takes in. Its file is kept only until then."""

import uuid
from functools import partial

from django.db import models, transaction

from factdesk.jobs.state import PENDING, State

PROBLEMS_KEPT = 100


def random_name(arrival: "Arrival", name: str) -> str:
    return uuid.uuid4().hex


class Arrival(models.Model):
    file = models.FileField(upload_to=random_name, blank=True)
    state = models.CharField(choices=State, default=State.QUEUED)
    outcome = models.TextField(blank=True)
    problems = models.JSONField(default=list)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True
        ordering = ["-pk"]

    @property
    def is_pending(self) -> bool:
        return self.state in PENDING

    @classmethod
    def end(cls, pk: int, state: State, **result: object) -> None:
        rows = cls._default_manager.filter(pk=pk)
        files = [row.file for row in rows.exclude(file="")]
        rows.filter(state__in=PENDING).update(state=state, file="", **result)
        for file in files:
            transaction.on_commit(partial(file.storage.delete, file.name))
