import os
import signal
import socket
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.db import connection
from filelock import FileLock, Timeout

from factdesk import paths
from factdesk.accounts import links
from factdesk.checks.demo import load_demo
from factdesk.common.model_specs import all_specs
from factdesk.jobs.queues import Queue
from factdesk.jobs.status import worker_is_alive
from factdesk.launcher import listener, supervisor
from factdesk.launcher.errors import LaunchError
from factdesk.launcher.models import SetupStep
from factdesk.launcher.postgres import EmbeddedPostgres

STARTUP_PATIENCE = 180


class Command(BaseCommand):
    help = "Start the web server and the workers. Ctrl-C stops them all."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines connect")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with only_server(), listener.listen(host, port) as server:
            prepare_models()
            if not SetupStep.objects.filter(name="demo").exists():
                load_demo()
                SetupStep.objects.create(name="demo")
            hosts = [*settings.ALLOWED_HOSTS, *listener.host_names(server, host)]
            os.environ["FACTDESK_ALLOWED_HOSTS"] = ",".join(hosts)
            self.serve(server)

    def serve(self, server: socket.socket) -> None:
        children = [
            supervisor.Child("web server", ["web", f"fd://{server.fileno()}"], [server.fileno()]),
            *(supervisor.Child(f"{queue} worker", ["worker", queue]) for queue in Queue),
        ]
        try:
            with suppress(KeyboardInterrupt):
                for child in children:
                    child.start()
                wait_until_ready(children)
                self.announce(settings.PUBLIC_URL or listener.address(server))
                connection.close()
                keep_running(children)
        finally:
            # A second Ctrl-C must not interrupt the tidying up.
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                signal.signal(number, signal.SIG_IGN)
            supervisor.stop(children)

    def announce(self, address: str) -> None:
        message = f"\nFactDesk is running at {address}  (Ctrl-C stops it)"
        if path := links.setup_link():
            message += f"\nCreate the first admin with this one-time link: {address}{path}"
        self.stdout.write(message)
        self.stdout.flush()


@contextmanager
def only_server() -> Iterator[None]:
    try:
        lock = FileLock(paths.private_folder("locks") / "server").acquire(blocking=False)
    except Timeout:
        raise LaunchError(f"FactDesk is already running on the data in {paths.home()}. Stop that one first.") from None
    with lock:
        yield


def prepare_models() -> None:
    # In a process of its own, or this one would hold torch and the full-size models for good.
    if not all(spec.is_prepared for spec in all_specs()):
        command = [sys.executable, "-c", "from factdesk.launcher.cli import main; main()", "prepare_models"]
        environment = os.environ | {"PYTHONPATH": str(paths.PACKAGE.parent)}
        if status := subprocess.run(command, env=environment).returncode:
            sys.exit(status)


def wait_until_ready(children: list[supervisor.Child]) -> None:
    deadline = time.monotonic() + STARTUP_PATIENCE
    while not all(map(worker_is_alive, [Queue.CHECKS, Queue.SOURCES])) and time.monotonic() < deadline:
        for child in children:
            if child.process.poll() is not None:
                raise LaunchError(f"The {child.name} could not start: see the lines above.")
        time.sleep(0.1)


def keep_running(children: list[supervisor.Child]) -> None:
    database = None if os.environ.get("DATABASE_URL") else EmbeddedPostgres()
    while True:
        time.sleep(0.5)
        if database and not database.server():
            # Its old sessions may hold the shared memory for a moment longer; the next turn tries again.
            with suppress(LaunchError):
                database.start()
        for child in children:
            child.revive()
