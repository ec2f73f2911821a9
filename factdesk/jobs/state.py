from django.db import models


class State(models.TextChoices):
    """Where a piece of background work has got to."""

    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


PENDING = [State.QUEUED, State.RUNNING]
