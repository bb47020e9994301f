from argparse import ArgumentParser
from typing import Any

from corrections.corpus.exporting import FORMATS, corpus_sources, terms
from corrections.management.site import SiteCommand
from edits.languages import get_language


class Command(SiteCommand):
    help = "Writes the cleaned corpus of one language. The terms of its sources go to standard error."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--lang", required=True)
        parser.add_argument("--format", choices=FORMATS, default="tsv")

    def handle(self, *, lang: str, format: str, **_: Any) -> None:
        language = get_language(lang)
        self.stderr.write(terms(corpus_sources(language)) or f"The corpus holds nothing in {language.name}.", str)
        for text in FORMATS[format](language):
            self.stdout.write(text)
