import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import Error, connection

logger = logging.getLogger(__name__)


@contextmanager
def beating(beat: Callable[[], object]) -> Iterator[None]:
    """Calls `beat` every few seconds from another thread, for as long as the block runs."""
    over = threading.Event()

    def keep_beating() -> None:
        while not over.wait(settings.HEARTBEAT_SECONDS):
            try:
                beat()
            except Error:
                logger.warning("A heartbeat did not reach the database")
            finally:
                connection.close()

    threading.Thread(target=keep_beating, daemon=True).start()
    try:
        yield
    finally:
        over.set()
