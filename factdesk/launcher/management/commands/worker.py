import os
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from factdesk.checks.engine import checker
from factdesk.jobs.queues import Queue
from factdesk.jobs.worker import run_worker

LOWEST_PRIORITY = 19


class Command(BaseCommand):
    help = "Run one worker alone. `up` starts one for each queue."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", type=Queue, choices=list(Queue))

    def handle(self, *args: Any, queue: Queue, **options: Any) -> None:
        if queue == Queue.CHECKS:
            checker()
        else:
            os.nice(LOWEST_PRIORITY)
        run_worker(queue)
