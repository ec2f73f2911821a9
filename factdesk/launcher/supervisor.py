"""Keeps the web server and the workers running, and stops them together."""

import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from factdesk import paths

logger = logging.getLogger(__name__)

GRACE = 4
LONGEST_PAUSE = 30


@dataclass
class Child:
    name: str
    arguments: Sequence[str]
    descriptors: Sequence[int] = ()
    process: subprocess.Popen[bytes] = field(init=False)
    started: float = 0
    pause: float = 0

    def start(self) -> None:
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, "-m", "factdesk.launcher.child", *self.arguments],
            # The child stops when this pipe closes, which it does even if the supervisor is killed.
            stdin=subprocess.PIPE,
            pass_fds=self.descriptors,
            cwd=paths.PACKAGE.parent,
            env=os.environ | {"FACTDESK_HOME": str(paths.home())},
            start_new_session=True,
        )

    def revive(self) -> None:
        """One that dies as soon as it starts is tried less and less often."""
        lived = time.monotonic() - self.started
        if self.process.poll() is None or lived < self.pause:
            return
        logger.warning("The %s stopped (exit status %s). Starting it again.", self.name, self.process.returncode)
        self.pause = 0 if lived > 2 * LONGEST_PAUSE else min(2 * self.pause + 1, LONGEST_PAUSE)
        self.kill()
        self.start()

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()


def stop(children: Sequence[Child]) -> None:
    """A job that outlasts the grace period is cut short, and is retried at the next start."""
    started = [child for child in children if hasattr(child, "process")]
    for child in started:
        child.process.terminate()
    deadline = time.monotonic() + GRACE
    for child in started:
        with suppress(subprocess.TimeoutExpired):
            child.process.wait(max(deadline - time.monotonic(), 0))
        child.kill()
