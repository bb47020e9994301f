import os
import signal
import sys
from typing import Any

from django.core.management import BaseCommand, CommandError

from edits.errors import InputError


class LibraryCommand(BaseCommand):
    """Needs no database or data folder. A user's mistake ends it with one line and no traceback."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *["--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color"]
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            self.prepare()
            result = super().execute(*args, **options)
            self.stdout.flush()
            return result
        except InputError as error:
            raise CommandError(str(error)) from error
        except BrokenPipeError:  # as after `| head`. Python would fail again when it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(128 + signal.SIGPIPE)
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None

    def prepare(self) -> None:
        """Whatever has to be in place before `handle`."""
