import time
from collections.abc import Callable

from django.db import connection

from factdesk.jobs.queues import Queue


def application_name(queue: Queue) -> str:
    return f"factdesk {queue} worker"


def worker_is_alive(queue: Queue) -> bool:
    """A worker's connections carry its name and die with it, which is quicker to see than a missed heartbeat."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = %s",
            [application_name(queue)],
        )
        return cursor.fetchone() is not None


def wait_until(finished: Callable[[], bool], seconds: float = 1) -> None:
    """Looks often at first, when a quick job is about to end, and then less and less."""
    started = time.monotonic()
    while not finished() and (waited := time.monotonic() - started) < seconds:
        time.sleep(min(0.01 + waited / 30, 0.5))
