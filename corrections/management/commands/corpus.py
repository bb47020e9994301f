from argparse import ArgumentParser
from typing import Any

from corrections.corpus.report import report_lines, summary
from corrections.management.progress import job_bar
from corrections.management.site import SiteCommand
from corrections.models import CorpusImport
from corrections.tasks.corpus import clean_corpus, mark_for_removal, remove_corpus
from edits.errors import InputError


class Command(SiteCommand):
    help = "Lists the imports; or reports one's rejected lines, cleans it again from its raw text, or removes it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("action", choices=["list", "report", "clean", "remove"])
        parser.add_argument("number", nargs="?", type=int, help="of the import, as listed")

    def handle(self, *, action: str, number: int | None, **_: Any) -> None:
        if action == "list":
            self.stdout.write("\n".join(map(summary, CorpusImport.objects.reverse())) or "Nothing has been imported.")
        elif imported := CorpusImport.objects.filter(pk=number or 0).first():
            getattr(self, action)(imported)
        else:
            raise InputError("Give the number of an import: `corpus list` shows them.")

    def report(self, imported: CorpusImport) -> None:
        for line in report_lines(imported):
            self.stdout.write(line)
        self.stdout.write(summary(imported))

    def clean(self, imported: CorpusImport) -> None:
        if imported.stage != CorpusImport.Stage.COMPLETE:
            raise InputError(f"The import of {imported} has not finished.")
        with job_bar() as watch:
            clean_corpus.run_here(watch, import_id=imported.pk)
        imported.refresh_from_db()
        self.stdout.write(summary(imported))

    def remove(self, imported: CorpusImport) -> None:
        mark_for_removal(imported)
        with job_bar() as watch:
            remove_corpus.run_here(watch, import_id=imported.pk)
        self.stdout.write(f"Removed {imported}.")
