from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corrections.management.base import LibraryCommand
from corrections.storage.backup import write_backup


class Command(LibraryCommand):
    help = "Writes the database, the trained models and the uploads to one zip file. The site may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        write_backup(file)
        self.stdout.write(f"Wrote {file}. It holds everyone's diaries: keep it private.")
