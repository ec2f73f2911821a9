"""Django's settings for the database: the one that `DATABASE_URL` names, or the embedded one."""

import os
from typing import Any

import psycopg
from django.core.exceptions import ImproperlyConfigured
from psycopg.conninfo import conninfo_to_dict

from factdesk import paths

NAMED_BY_DJANGO = {"NAME": "dbname", "USER": "user", "PASSWORD": "password", "HOST": "host", "PORT": "port"}


def database_settings() -> dict[str, Any]:
    embedded = f"host={paths.socket_folder()} port=5432 user=factdesk dbname=factdesk"
    try:
        # PostgreSQL's own parser, so that any address that works with psql works here.
        options = conninfo_to_dict(os.environ.get("DATABASE_URL") or embedded)
    except psycopg.ProgrammingError:
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/name.") from None
    return {
        "ENGINE": "django.db.backends.postgresql",
        **{setting: options.pop(name, "") for setting, name in NAMED_BY_DJANGO.items()},
        "OPTIONS": options,
        "CONN_MAX_AGE": 600,
        "CONN_HEALTH_CHECKS": True,
    }
