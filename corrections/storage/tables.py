"""Tables as JSON lines, which read the same into SQLite and PostgreSQL: column names, then a batch of rows a line."""

import json
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO, Any

from django.apps.registry import Apps
from django.db import connection
from django.db.models import Model

TRANSIENT = {"attempt", "textcheck", "worker"}
BATCH = 500  # times the columns, this stays under the number of values that SQLite takes at once


def stored_models(apps: Apps) -> dict[str, type[Model]]:
    models = apps.get_app_config("corrections").get_models(include_auto_created=True)
    return {str(model._meta.model_name): model for model in models if model._meta.model_name not in TRANSIENT}


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read sees one moment, and nobody's write waits. `atomic` would take SQLite's write lock."""
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def write_table(model: type[Model], stream: IO[bytes]) -> None:
    columns = [field.attname for field in model._meta.concrete_fields]
    rows = model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH)
    line: list[Any] = columns
    while line:
        stream.write(json.dumps(line, ensure_ascii=False, default=_as_text).encode() + b"\n")
        line = list(islice(rows, BATCH))


def _as_text(value: object) -> str:
    """As `Field.to_python` reads it."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def read_table(model: type[Model], stream: IO[bytes]) -> None:
    """Inserts the rows as they are: no default, automatic date or signal changes them."""
    fields: list[Any] = [model._meta.get_field(column) for column in json.loads(stream.readline())]
    quote = connection.ops.quote_name
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(quote(field.column) for field in fields)}) VALUES "
    placeholders = f"({', '.join(['%s'] * len(fields))})"
    with connection.cursor() as cursor:
        database = cursor.db  # `connection` is a proxy, and slow to go through for each value
        for line in stream:
            rows = json.loads(line)
            values = [
                field.get_db_prep_save(field.to_python(value), database)
                for row in rows
                for field, value in zip(fields, row, strict=True)
            ]
            cursor.execute(insert + ", ".join([placeholders] * len(rows)), values)
