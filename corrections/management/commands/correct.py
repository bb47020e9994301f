import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corrections.management.base import LibraryCommand
from corrections.management.corrector_arguments import LANGUAGE_HELP, load_corrector
from edits.error_types import with_operation
from edits.files import read_lines
from edits.languages import Language, get_language
from edits.m2 import format_m2
from smt.lines import applied, corrected_lines, line_suggestions
from smt.suggestion import Suggestion


class Command(LibraryCommand):
    help = "Corrects text, giving one line of output for each line of input."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="the text (default: standard input)")
        parser.add_argument("--lang", required=True, help=LANGUAGE_HELP)
        parser.add_argument("--model", default="starter", metavar="DIR", help="a model folder (default: the starter)")
        parser.add_argument("--smt-only", action="store_true", help="the decoder's own output, with no verifier")
        parser.add_argument("--format", choices=["text", "json", "m2"], default="text", help="json lists each edit")

    def handle(self, *args: Any, **options: Any) -> None:
        language = get_language(options["lang"])
        lines = read_lines(options["file"])
        corrector = load_corrector(options["model"], language, options["smt_only"])
        if options["format"] == "text":
            for line in corrected_lines(corrector, lines):
                self.stdout.write(line)
            return
        write = as_json if options["format"] == "json" else as_m2
        for line, suggestions in zip(lines, line_suggestions(corrector, lines), strict=True):
            self.stdout.write(write(line, suggestions, language))


def as_json(line: str, suggestions: list[Suggestion], language: Language) -> str:
    edits = [
        {
            "start": found.edit.start,
            "end": found.edit.end,
            "original": found.edit.original(line),
            "replacement": found.edit.replacement,
            "type": with_operation(found.error_type, found.edit),
            "confidence": round(found.confidence, 3),
            "doubtful": found.doubtful,
        }
        for found in suggestions
    ]
    return json.dumps({"source": line, "corrected": applied(line, suggestions), "edits": edits}, ensure_ascii=False)


def as_m2(line: str, suggestions: list[Suggestion], language: Language) -> str:
    edits = [(found.edit, with_operation(found.error_type, found.edit)) for found in suggestions if not found.doubtful]
    return format_m2(line, [edits], language)
