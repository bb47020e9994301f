"""A backup is a zip file of a manifest, the tables, and the folders of models and uploads."""

import json
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.conf import settings
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from corrections import VERSION
from corrections.storage.tables import read_table, snapshot, stored_models, write_table
from corrections.storage.upgrade import opened_database, prepare_database, refuse_newer
from edits.errors import InputError

MANIFEST = "akapen-backup.json"
FOLDERS = [settings.MODELS_DIR.name, settings.REFITS_DIR.name, Path(settings.MEDIA_ROOT).name]
DAMAGE = (BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, FieldDoesNotExist, ValidationError)


def write_backup(path: Path) -> None:
    if path.exists():
        raise InputError(f"{path} exists already: choose another name.")
    with opened_database() as executor:
        applied = [key for key in executor.loader.graph.nodes if key in executor.loader.applied_migrations]
    if not (ours := sorted(key for key in applied if key[0] == "corrections")):
        raise InputError(f"There is nothing to back up in {settings.DATA_DIR}: check AKAPEN_DATA_DIR and DATABASE_URL.")
    with _explained(path), TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        draft.touch(0o600)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.writestr(MANIFEST, json.dumps({"version": VERSION, "migration": ours[-1][1]}))
            with snapshot():
                for name, model in _models_as_of(executor, ours[-1]).items():
                    with archive.open(f"tables/{name}.jsonl", "w", force_zip64=True) as stream:
                        write_table(model, stream)
            # After the tables, since a model's folder is complete before its row says so.
            for file in [file for folder in FOLDERS for file in sorted((settings.DATA_DIR / folder).rglob("*"))]:
                with suppress(FileNotFoundError):  # a running job's scratch file
                    archive.write(file, file.relative_to(settings.DATA_DIR))
        draft.rename(path)


def restore_backup(path: Path) -> None:
    """Fills an empty site with the tables as the backup's release had them, then upgrades them."""
    with _explained(path), ZipFile(path) as archive, opened_database() as executor:
        migration = ("corrections", json.loads(archive.read(MANIFEST))["migration"])
        refuse_newer(executor, [migration], str(path))
        _refuse_occupied(executor)
        with TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
            archive.extractall(scratch, [name for name in archive.namelist() if name.partition("/")[0] in FOLDERS])
            executor.migrate(
                [migration, *[key for key in executor.loader.graph.leaf_nodes() if key[0] != migration[0]]]
            )
            models = _models_as_of(executor, migration)
            with transaction.atomic(), connection.cursor() as cursor:
                for name, model in models.items():
                    cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
                    with archive.open(f"tables/{name}.jsonl") as stream:
                        read_table(model, stream)
                for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
                    cursor.execute(statement)
                connection.check_constraints()  # now, while no file has been moved
                for new in Path(scratch).iterdir():
                    shutil.copytree(new, settings.DATA_DIR / new.name, copy_function=shutil.move, dirs_exist_ok=True)
    prepare_database()


def _models_as_of(executor: MigrationExecutor, migration: tuple[str, str]) -> dict[str, type[Model]]:
    return stored_models(executor.loader.project_state(migration).apps)


def _refuse_occupied(executor: MigrationExecutor) -> None:
    if applied := [key for key in executor.loader.applied_migrations if key[0] == "corrections"]:
        models = _models_as_of(executor, max(applied))
        del models["onetimelink"]  # all that a site holds when it has been started and never used
        if any(model._base_manager.exists() for model in models.values()):
            raise InputError("This site holds data already. Restore into a new AKAPEN_DATA_DIR and an empty database.")


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot use {path}: {error.strerror or error}.") from error
    except DatabaseError as error:
        raise InputError(f"The database refused {path}: {str(error).splitlines()[0]}") from error
    except DAMAGE as error:
        raise InputError(f"{path} is not a backup made by `akapen backup`, or it is damaged.") from error
