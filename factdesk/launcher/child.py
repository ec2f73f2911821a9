"""What the supervisor runs: the web server or a worker, for as long as the supervisor lives."""

import os
import signal
import sys
import threading
import time

from django.core.management import call_command

from factdesk.launcher.cli import set_up_django
from factdesk.launcher.supervisor import GRACE
from factdesk.launcher.web import WebServer


def follow_supervisor() -> None:
    os.read(sys.stdin.fileno(), 1)
    os.killpg(0, signal.SIGTERM)
    time.sleep(GRACE)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    threading.Thread(target=follow_supervisor, daemon=True).start()
    set_up_django()
    role, argument = sys.argv[1:]
    if role == "web":
        WebServer(bind=argument).run()
    else:
        call_command("worker", argument)
