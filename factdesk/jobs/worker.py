import os

from django.db import connection
from procrastinate.contrib.django import app

from factdesk.jobs.queues import Queue
from factdesk.jobs.status import application_name
from factdesk.jobs.tasks import HEARTBEAT


def run_worker(queue: Queue) -> None:
    os.environ["PGAPPNAME"] = application_name(queue)
    connection.close()
    with app.replace_connector(app.connector.get_worker_connector()):  # type: ignore[attr-defined]
        app.run_worker(
            queues=[queue],
            name=queue,
            # Sources mostly wait on the network. The others would only compete for the same cores.
            concurrency=8 if queue == Queue.SOURCES else 1,
            delete_jobs="successful",
            update_heartbeat_interval=HEARTBEAT,
            # New jobs announce themselves at once; polling is for the ones that are retried.
            fetch_job_polling_interval=2,
        )
