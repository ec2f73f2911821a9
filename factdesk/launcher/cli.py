"""The entry point of `manage.py` and `factdesk`: start the database, migrate, run the command."""

import os
import signal
import sys
from contextlib import AbstractContextManager, nullcontext

import django
import psycopg
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

from factdesk.launcher.errors import LaunchError
from factdesk.launcher.postgres import EmbeddedPostgres
from factdesk.launcher.schema import migrate_if_needed
from ml.runtime.spec import ModelError

NEED_NO_DATABASE = {"help", "version", "--version", "prepare_models", "score", "spectacular"}
MANAGE_MIGRATIONS = {"migrate", "makemigrations", "showmigrations", "sqlmigrate"}


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or arguments[0].startswith(("--port", "--host")):
        arguments.insert(0, "up")
    # A name with an accent must not stop a command under cron's plain locale.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    # However the process is told to stop, it unwinds and takes what it started with it.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    try:
        run(arguments)
    except KeyboardInterrupt:
        sys.exit(130)
    except (LaunchError, ModelError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except (OperationalError, psycopg.OperationalError) as error:
        sys.exit(f"The database is not usable: {' '.join(str(error).split())}")
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else str(error))


def run(arguments: list[str]) -> None:
    set_up_django()
    needs_database = arguments[0] not in NEED_NO_DATABASE and not {"-h", "--help"} & set(arguments)
    with database() if needs_database else nullcontext():
        if needs_database and arguments[0] not in MANAGE_MIGRATIONS:
            migrate_if_needed()
        execute_from_command_line(["factdesk", *arguments])


def set_up_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "factdesk.settings"
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    # The hub client narrates each retry of a failed download; the failure itself is reported once.
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    django.setup()


def database() -> AbstractContextManager[object]:
    return nullcontext() if os.environ.get("DATABASE_URL") else EmbeddedPostgres().in_use()
