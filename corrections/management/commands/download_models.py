from argparse import ArgumentParser
from typing import Any

import importance.pretrained
import smt.verifier
from corrections.management.base import LibraryCommand
from edits.languages import get_language
from edits.pretrained import model_folder


class Command(LibraryCommand):
    help = "Downloads the pretrained models that are missing, after which no network is needed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--lang", action="append", help="may be repeated; the default is en and ja")

    def handle(self, *, lang: list[str] | None, **_: Any) -> None:
        for language in map(get_language, lang or ["en", "ja"]):
            for name in [*smt.verifier.pretrained_models(language), *importance.pretrained.pretrained_models(language)]:
                model_folder(name)
