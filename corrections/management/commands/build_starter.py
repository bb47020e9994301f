from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from corrections.management.base import LibraryCommand
from corrections.management.progress import progress_bars
from smt.folder import STARTERS
from smt.starter_recipe import SETTINGS, starter_data
from smt.training import train


class Command(LibraryCommand):
    help = "Rebuilds a shipped starter model from the public corpora that the model card lists."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("data", type=Path, help="a folder with the corpora in ja/ and en/")
        parser.add_argument("--lang", required=True, choices=SETTINGS)
        parser.add_argument("--checkpoint", type=Path, metavar="DIR", help="keeps the tagger, or supplies a kept one")
        parser.add_argument("--out", type=Path, metavar="DIR", help="default: the starter's own folder")

    def handle(self, *args: Any, **options: Any) -> None:
        code = options["lang"]
        settings = replace(SETTINGS[code], checkpoint=options["checkpoint"])
        folder = options["out"] or STARTERS / code
        with progress_bars() as progress:
            train(settings, starter_data(code, options["data"]), folder, progress)
        self.stdout.write(str(folder))
