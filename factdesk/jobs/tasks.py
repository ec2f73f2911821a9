from contextlib import suppress

from procrastinate.contrib.django import app
from procrastinate.exceptions import ConnectorException
from procrastinate.jobs import Status

from factdesk.jobs.queues import Priority, Queue

HEARTBEAT = 2
SILENCE = 15


@app.periodic(cron="* * * * * */5")
@app.task(name="retry_stalled_jobs", queue=Queue.CHECKS, priority=Priority.PERSON, queueing_lock="retry_stalled_jobs")
async def retry_stalled_jobs(timestamp: int) -> None:
    """Procrastinate leaves a killed worker's job marked as running until someone puts it back."""
    for stalled in await app.job_manager.get_stalled_jobs(seconds_since_heartbeat=SILENCE):
        try:
            await app.job_manager.retry_job(stalled)
        except ConnectorException:
            # An identical job is already waiting, and will do the work.
            with suppress(ConnectorException):
                await app.job_manager.finish_job(stalled, Status.ABORTED, delete_job=True)
