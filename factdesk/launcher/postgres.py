"""The embedded PostgreSQL server, shared by every command that uses one data folder.

The first command to need it starts it, and the last to finish stops it. It listens only on a Unix
socket in a private folder, which is why it needs no password.
"""

import fcntl
import logging
import os
import pwd
import shutil
import signal
import stat
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
from filelock import FileLock

from factdesk import paths
from factdesk.launcher.binaries import find_binaries
from factdesk.launcher.errors import LaunchError

logger = logging.getLogger(__name__)

# Long enough for recovery after a power cut.
PATIENCE = 120
LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"


class EmbeddedPostgres:
    def __init__(self) -> None:
        self.data = paths.home() / "postgres"
        self.log = paths.private_folder("logs") / "postgres.log"
        self.sockets = paths.socket_folder()
        self.locks = paths.private_folder("locks")
        self.control = FileLock(self.locks / "postgres-control")
        self.account = unprivileged_account() if os.geteuid() == 0 else None

    @contextmanager
    def in_use(self) -> Iterator[None]:
        # The system releases these locks when a process dies, so they cannot go stale.
        with (self.locks / "postgres-users").open("w") as users:
            try:
                with self.control:
                    fcntl.flock(users, fcntl.LOCK_SH)
                    self.start()
                yield
            finally:
                with self.control:
                    with suppress(BlockingIOError):
                        fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        self.stop()
                    fcntl.flock(users, fcntl.LOCK_UN)

    def server(self) -> psutil.Process | None:
        with suppress(FileNotFoundError, ValueError, psutil.Error):
            process = psutil.Process(int((self.data / "postmaster.pid").read_text().partition("\n")[0]))
            if process.name() == "postgres" and process.status() != psutil.STATUS_ZOMBIE:
                return process
        return None

    def start(self) -> None:
        with self.control:
            self.claim_socket_folder()
            with self.connect(None if self.server() else self.launch()) as connection:
                if not connection.execute("SELECT 1 FROM pg_database WHERE datname = 'factdesk'").fetchone():
                    connection.execute("CREATE DATABASE factdesk")

    def stop(self) -> None:
        if server := self.server():
            server.send_signal(signal.SIGINT)
            deadline = time.monotonic() + PATIENCE
            while self.server() and time.monotonic() < deadline:
                time.sleep(0.02)
            psutil.wait_procs([server], timeout=0.5)
        shutil.rmtree(self.sockets, ignore_errors=True)

    def launch(self) -> subprocess.Popen[bytes]:
        if not self.data.exists():
            self.create()
        if (self.data / "postmaster.pid").exists():
            logger.warning("Removed a stale database lock: FactDesk did not stop cleanly last time.")
            for stale in [self.data / "postmaster.pid", *self.sockets.iterdir()]:
                stale.unlink()
        self.hand_over(self.data)
        binaries = find_binaries(int((self.data / "PG_VERSION").read_text()))
        options = {
            "listen_addresses": "",
            "port": "5432",
            "unix_socket_directories": str(self.sockets),
            # A failed statement's text would put claims and notes in the log.
            "log_min_error_statement": "panic",
            "log_error_verbosity": "terse",
            "jit": "off",
        }
        return self.spawn(binaries / "postgres", self.data, [f"--{name}={value}" for name, value in options.items()])

    def create(self) -> None:
        initdb = find_binaries(None) / "initdb"
        logger.info("Creating the database in %s", self.data)
        draft = self.data.with_suffix(".draft")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        self.hand_over(draft)
        options = ["--username=factdesk", "--auth=trust", "--encoding=UTF8", f"--locale={LOCALE}"]
        process = self.spawn(initdb, draft, options)
        try:
            if process.wait():
                raise self.failure("could not create the database")
        finally:
            process.terminate()
        draft.rename(self.data)

    def spawn(self, program: Path, data: Path, options: Sequence[str]) -> subprocess.Popen[bytes]:
        descriptor = os.open(data, os.O_RDONLY)
        # Root's folders are often closed to the account that runs PostgreSQL. Through an open
        # descriptor it reaches its own folder, and no permission above it has to be loosened.
        reachable = f"/proc/self/fd/{descriptor}" if self.account and sys.platform == "linux" else str(data)
        try:
            with self.log.open("ab") as log:
                return subprocess.Popen(
                    [program, "-D", reachable, *options],
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    cwd="/",
                    env={"PATH": os.defpath, "LC_ALL": LOCALE},
                    pass_fds=[descriptor],
                    # Out of reach of Ctrl-C, so that it stops after its clients and not before.
                    start_new_session=True,
                    user=self.account.pw_uid if self.account else None,
                    group=self.account.pw_gid if self.account else None,
                    extra_groups=[] if self.account else None,
                )
        finally:
            os.close(descriptor)

    def connect(self, starting: subprocess.Popen[bytes] | None) -> psycopg.Connection:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline and (starting.poll() is None if starting else self.server()):
            with suppress(psycopg.OperationalError):
                return psycopg.connect(
                    host=str(self.sockets), port=5432, user="factdesk", dbname="postgres", autocommit=True
                )
            time.sleep(0.02)
        raise self.failure("did not start")

    def claim_socket_folder(self) -> None:
        self.sockets.mkdir(mode=0o700, exist_ok=True)
        found = self.sockets.lstat()
        owners = {os.geteuid(), self.account.pw_uid} if self.account else {os.geteuid()}
        if found.st_uid not in owners or found.st_mode != stat.S_IFDIR | 0o700:
            raise LaunchError(f"{self.sockets} is not private to this user. Remove it, and start again.")
        self.hand_over(self.sockets)

    def hand_over(self, folder: Path) -> None:
        """Also mends a data folder that root has copied, or that was made on another machine."""
        if self.account and folder.stat().st_uid != self.account.pw_uid:
            for path in [*folder.rglob("*"), folder]:
                os.chown(path, self.account.pw_uid, self.account.pw_gid, follow_symlinks=False)

    def failure(self, what: str) -> LaunchError:
        lines = self.log.read_text(errors="replace").strip().splitlines()[-5:]
        cause = next((line for line in reversed(lines) if "FATAL" in line or "error" in line), "".join(lines[-1:]))
        return LaunchError(f"PostgreSQL {what}: {cause} (see {self.log})")


def unprivileged_account() -> pwd.struct_passwd:
    """PostgreSQL refuses to run as root."""
    try:
        return pwd.getpwnam("postgres")
    except KeyError:
        return pwd.getpwnam("nobody")
