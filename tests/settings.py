"""The real settings, on a throwaway data folder with its own PostgreSQL. Prepared models are shared."""

import atexit
import os
import tempfile
from contextlib import ExitStack

from factdesk import paths
from factdesk.launcher.cli import database

for name in [name for name in os.environ if name.startswith("FACTDESK_")]:
    if name not in {"FACTDESK_HOME", "FACTDESK_MODEL_STORE"}:
        del os.environ[name]
os.environ.setdefault("FACTDESK_MODEL_STORE", str(paths.home() / "models"))
# Playwright keeps an event loop running in the main thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

_open = ExitStack()
atexit.register(_open.close)
os.environ["FACTDESK_HOME"] = _open.enter_context(tempfile.TemporaryDirectory(prefix="factdesk tests "))
_open.enter_context(database())

from factdesk.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
