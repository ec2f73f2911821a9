"""Declaring a job, with one rule for failure: it ends, and its row says so."""

import logging
from collections.abc import Callable
from typing import Any

from django.db import InterfaceError, OperationalError
from procrastinate import JobContext, RetryStrategy
from procrastinate.contrib.django import app
from procrastinate.tasks import Task

logger = logging.getLogger(__name__)

# A job that kills its worker must not go on killing each new one.
MAX_ATTEMPTS = 4
DATABASE_AWAY = (OperationalError, InterfaceError)


def job(queue: str, give_up: Callable[[int, str], None]) -> Callable[[Callable[[int], None]], Task[Any, Any, Any]]:
    """For a function of one row's id, which must be safe to run twice. `give_up` records a failure on that row."""

    def define(work: Callable[[int], None]) -> Task[Any, Any, Any]:
        @app.task(
            name=work.__name__,
            queue=queue,
            pass_context=True,
            retry=RetryStrategy(wait=2, retry_exceptions=DATABASE_AWAY),
        )
        def attempt(context: JobContext, pk: int) -> None:
            if context.job.attempts >= MAX_ATTEMPTS:
                give_up(pk, f"The work was interrupted {MAX_ATTEMPTS} times, so it was given up.")
                return
            try:
                work(pk)
            except DATABASE_AWAY:
                raise
            except Exception as error:
                logger.exception("Job %s failed on row %s", work.__name__, pk)
                give_up(pk, f"Something went wrong ({type(error).__name__}). The server's log has the details.")

        return attempt

    return define
