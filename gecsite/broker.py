"""The embedded broker: kombu's SQLAlchemy transport, made prompt, cheap while idle, and tidy."""

from queue import Empty
from typing import Any

from kombu.transport import sqlalchemy as kombu_sql
from sqlalchemy import Engine, event, text

ANY_WAITING = text(
    "SELECT 1 FROM kombu_message JOIN kombu_queue ON kombu_queue.id = queue_id WHERE visible AND name = :queue LIMIT 1"
)


class Channel(kombu_sql.Channel):
    def _engine_from_config(self) -> Engine:
        engine: Engine = super()._engine_from_config()  # type: ignore[no-untyped-call]
        # Lost messages are announced again, so there is no need to wait for the disk.
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL"
        event.listen(engine, "connect", lambda connection, _: connection.executescript(pragmas))
        return engine

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        with self.session.bind.connect() as connection:  # kombu's own look takes the write lock
            if not connection.scalar(ANY_WAITING, {"queue": queue}):
                raise Empty
        message = super()._get(queue)  # type: ignore[no-untyped-call]
        self.session.execute(text("DELETE FROM kombu_message WHERE NOT visible"))  # kombu would keep them for ever
        self.session.commit()
        return message


class Transport(kombu_sql.Transport):
    Channel = Channel
    polling_interval = 0.05
