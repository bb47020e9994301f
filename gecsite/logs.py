import logging
import re
import traceback
from typing import Any

from django.db import OperationalError

from edits.errors import InputError

SAFE_TO_QUOTE = (ImportError, InputError, OperationalError, OSError)
SECRET_IN_PATH = re.compile(r"(?<=/)(api|link)/[\w-]{20,}")


class PrivateFormatter(logging.Formatter):
    """Leaves out the secrets in addresses, and the messages of exceptions, which may quote a diary."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_IN_PATH.sub(r"\1/…", super().format(record))

    def formatException(self, ei: Any) -> str:  # noqa: N802
        kind, error, trace = ei
        message = f": {error}" if isinstance(error, SAFE_TO_QUOTE) else ""
        return f"Traceback (most recent call last):\n{''.join(traceback.format_tb(trace))}{kind.__name__}{message}"


def is_news(record: logging.LogRecord) -> bool:
    """A 503 is the site's considered answer to a monitor or an editor, which will ask again and again."""
    return getattr(record, "status_code", None) != 503
