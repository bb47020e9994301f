from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from corrections.management.base import LibraryCommand
from edits.errors import InputError
from edits.files import read_table
from edits.languages import Language, get_language
from edits.m2 import is_m2, read_m2
from importance.pretrained import METHODS

LINES_AT_ONCE = 500  # results start to appear early, and memory stays flat


class Command(LibraryCommand):
    help = "Scores how far each error would move a reader's understanding, from 0 to 1."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="before⇥after lines, or a .m2 file (default: stdin)")
        parser.add_argument("--lang", required=True, help="a language code, such as ja or en")
        parser.add_argument("--method", choices=METHODS, default="default", help="the others are the published ones")
        parser.add_argument("--m2", action="store_true", help="the input is M2, whatever its name")
        output = parser.add_mutually_exclusive_group()
        output.add_argument("--format", choices=["text", "json"], help="json gives each edit with its band and reason")
        output.add_argument("--top", type=int, metavar="N", help="list the N highest and the N lowest edits")

    def handle(self, *args: Any, **options: Any) -> None:
        language, top = get_language(options["lang"]), options["top"]
        if top is not None and top < 1:
            raise InputError("--top must be at least 1.")
        pairs = read_input(options["file"], language, options["m2"])

        from importance import reports, scoring  # loads torch, so only once the input is known to be good

        scorer = scoring.load_method(language, options["method"], settings.REFITS_DIR)
        if top:
            self.stdout.write("\n".join(reports.extremes(pairs, scorer, top)))
            return
        report = reports.json_lines if options["format"] == "json" else reports.numbers
        for start in range(0, len(pairs), LINES_AT_ONCE):
            self.stdout.write("\n".join(report(pairs[start : start + LINES_AT_ONCE], scorer)))


def read_input(path: Path | None, language: Language, m2: bool) -> list[tuple[str, str]]:
    """A pair for every line, a blank one too, so that each line of the output stands beside its input."""
    if m2 or is_m2(path):
        return [(source, first_correction) for source, first_correction, *_ in read_m2(path, language)]
    return [(cells[0].rstrip(), cells[1].rstrip()) if cells else ("", "") for cells in read_table(path)]
