"""A real FactDesk, started as a person starts it: its own database, web server and workers."""

import json
import os
import re
import signal
import subprocess
import sys
import time
import urllib.request

import psutil
import psycopg

from factdesk import paths

MANAGE = [sys.executable, str(paths.ASSETS / "manage.py")]


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "Timed out"
        time.sleep(0.1)
    return value


class Desk:
    def __init__(self, home, **environment):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DJANGO_", "DATABASE_URL"))}
        self.home = home
        self.environment = inherited | {"FACTDESK_HOME": str(home)} | environment
        self.log = home.with_suffix(".log")
        self.process = None

    def manage(self, *arguments, **environment):
        command = [*MANAGE, *map(str, arguments)]
        return subprocess.run(command, env=self.environment | environment, capture_output=True, text=True, timeout=300)

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*MANAGE, "up", "--port", "0"], env=self.environment, stdout=log, stderr=log
            )
        eventually(lambda: "is running at" in self.output or self.process.poll() is not None, 900)
        assert self.process.poll() is None, self.output
        self.url = re.search(r"running at (\S+)", self.output)[1]
        return self

    def stop(self):
        if self.process:
            self.process.send_signal(signal.SIGINT)
            return self.process.wait(60)
        return None

    @property
    def output(self):
        return self.log.read_text()

    @property
    def setup_link(self):
        return re.search(r"one-time link: (\S+)", self.output)[1]

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def worker(self, queue):
        return next(child for child in self.descendants() if child.cmdline()[-2:] == ["worker", queue])

    def database(self, **options):
        sockets = (self.home / "postgres/postmaster.pid").read_text().splitlines()[4]
        return psycopg.connect(host=sockets, user="factdesk", dbname="factdesk", **options)

    def add_person(self, email, *roles):
        """Their API token. Their password is tests.samples.PASSWORD."""
        script = (
            "from factdesk.accounts.models import *; from tests.samples import PASSWORD;"
            f"u = User(email={email!r}, name={email.split('@')[0].title()!r}, roles={list(roles)!r});"
            "u.set_password(PASSWORD); u.save()"
        )
        self.manage("shell", "-c", script).check_returncode()
        return self.manage("create_token", email).stdout.strip()

    def call(self, token, path, body=None):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        request = urllib.request.Request(self.url + path, None if body is None else json.dumps(body).encode(), headers)
        with urllib.request.urlopen(request, timeout=120) as response:
            return json.load(response)


def alive(processes):
    def running(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return [process for process in processes if running(process)]
