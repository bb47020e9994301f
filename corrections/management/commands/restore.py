from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corrections.management.base import LibraryCommand
from corrections.storage.backup import restore_backup


class Command(LibraryCommand):
    help = "Fills an empty site from a backup, on SQLite or PostgreSQL, whichever it was made on."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        restore_backup(file)
        self.stdout.write(f"Restored {file}.")
