"""Bringing the stored data up to this release."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock

from corrections import VERSION
from edits.errors import InputError


@contextmanager
def opened_database() -> Iterator[MigrationExecutor]:
    """Holds off the site's other processes, which may be starting at the same moment."""
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(settings.DATA_DIR / "upgrade.lock").acquire()
    except OSError as error:
        raise InputError(f"Cannot use the data folder {settings.DATA_DIR}: {error.strerror}.") from error
    with lock:
        try:
            executor = MigrationExecutor(connection)
        except DatabaseError as error:
            raise InputError(f"Cannot open the database: {str(error).splitlines()[0]}") from error
        refuse_newer(executor, executor.loader.applied_migrations, "This database")
        yield executor


def refuse_newer(executor: MigrationExecutor, migrations: Iterable[tuple[str, str]], what: str) -> None:
    if any(key[0] == "corrections" and key not in executor.loader.disk_migrations for key in migrations):
        raise InputError(f"{what} is from a newer release than this Akapen {VERSION}: upgrade Akapen to use it.")


def prepare_database() -> None:
    with opened_database() as executor:
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if executor.loader.applied_migrations and connection.vendor == "sqlite":
                _keep_copy()
            call_command("migrate", verbosity=0, skip_checks=True)


def _keep_copy() -> None:
    path = settings.DATA_DIR / "backups" / f"before-{VERSION}-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
