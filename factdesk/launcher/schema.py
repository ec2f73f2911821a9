import logging

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from factdesk.common.locks import advisory_lock

logger = logging.getLogger(__name__)


def migrate_if_needed() -> None:
    with advisory_lock("migrate"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            logger.info("Bringing the database up to date")
            call_command("migrate", verbosity=0, interactive=False)
