import asyncio
import os
from contextlib import suppress
from typing import Any

from django.db import connection
from procrastinate.contrib.django import app

from factdesk.jobs.queues import FOLLOW_UPS, Queue
from factdesk.jobs.status import application_name
from factdesk.jobs.tasks import HEARTBEAT


def run_worker(queue: Queue) -> None:
    os.environ["PGAPPNAME"] = application_name(queue)
    connection.close()
    through_django: Any = app.connector
    own = through_django.get_worker_connector()
    # A job that queues another must do so in its own transaction, or that one starts before its row exists.
    own.get_sync_connector = through_django.get_sync_connector
    with app.replace_connector(own):
        asyncio.run(serve_with_follow_ups(queue))


async def serve_with_follow_ups(queue: Queue) -> None:
    async with app.open_async():
        serving = [asyncio.create_task(serve(queue, leads=True))]
        if queue == Queue.CHECKS:
            serving.append(asyncio.create_task(serve(FOLLOW_UPS, leads=False)))
        # If either ends, so does the process, and it is started again.
        await asyncio.wait(serving, return_when=asyncio.FIRST_COMPLETED)
        for task in serving:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task


async def serve(queue: str, *, leads: bool) -> None:
    await app.run_worker_async(
        queues=[queue],
        name=queue,
        # Sources mostly wait on the network. The others would only compete for the same cores.
        concurrency=8 if queue == Queue.SOURCES else 1,
        delete_jobs="successful",
        update_heartbeat_interval=HEARTBEAT,
        # New jobs announce themselves at once; polling is for the ones that are retried.
        fetch_job_polling_interval=2,
        install_signal_handlers=leads,
    )
