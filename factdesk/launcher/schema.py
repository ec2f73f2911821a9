import logging

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from factdesk.common.locks import advisory_lock
from factdesk.launcher.errors import LaunchError

logger = logging.getLogger(__name__)


def migrate_if_needed() -> None:
    if connection.vendor != "postgresql":
        raise LaunchError("DATABASE_URL must name a PostgreSQL database, as in postgres://user:password@host/name.")
    with advisory_lock("migrate"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            logger.info("Bringing the database up to date")
            call_command("migrate", verbosity=0, interactive=False)
