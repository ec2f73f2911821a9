import os
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from factdesk.checks.engine import corrector
from factdesk.jobs.queues import Queue
from factdesk.jobs.worker import run_worker

NICENESS = {Queue.CHECKS: 0, Queue.SOURCES: 5, Queue.BULK: 19}


class Command(BaseCommand):
    help = "Run one worker alone. `up` starts one for each queue."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", type=Queue, choices=list(Queue))

    def handle(self, *args: Any, queue: Queue, **options: Any) -> None:
        os.nice(NICENESS[queue])
        if queue == Queue.CHECKS:
            # It loads every model that this worker uses.
            corrector()
        run_worker(queue)
