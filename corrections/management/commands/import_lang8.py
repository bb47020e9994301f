from argparse import ArgumentParser
from pathlib import Path
from shutil import copyfileobj
from sys import stdin
from tempfile import NamedTemporaryFile
from typing import Any

from corrections.corpus.importing import discard_upload
from corrections.corpus.report import report_lines, summary
from corrections.management.progress import job_bar
from corrections.management.site import SiteCommand
from corrections.models import CorpusImport
from corrections.tasks.corpus import import_corpus
from edits.corpora.reading import EXPECTED, open_corpus
from edits.errors import InputError
from edits.languages import get_language
from smt.folder import checksum


class Command(SiteCommand):
    help = f"Adds a corpus, cleaned. FILE is {EXPECTED}. If it is interrupted, run it again and it resumes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help="default: standard input")
        parser.add_argument("--lang", default="", help="of a file that does not say, unless it is plain to see")
        parser.add_argument("--licence", "--license", default="", help="its terms, which follow it into models")

    def handle(self, *, file: Path | None, lang: str, licence: str, **_: Any) -> None:
        language = lang and get_language(lang).code
        if file and (readable := str(file.resolve()).encode(errors="replace").decode()) != str(file.resolve()):
            raise InputError(f"The name of {readable} is not UTF-8: rename the file.")
        if file and not file.is_fifo():
            self.import_file(file.resolve(), file.name, language, licence)
            return
        with NamedTemporaryFile() as copy, file.open("rb") if file else stdin.buffer as pipe:
            copyfileobj(pipe, copy)  # an archive cannot be read in one pass
            copy.flush()
            self.import_file(Path(copy.name), "standard input", language, licence)

    def import_file(self, path: Path, name: str, language: str, licence: str) -> None:
        open_corpus(path, language, name)  # a refused file leaves no trace
        unfinished = CorpusImport.objects.filter(stage=CorpusImport.Stage.READING, language=language)
        if imported := unfinished.filter(checksum=checksum(path)).first() if unfinished else None:
            self.stderr.write(f"Resuming import {imported.pk} after {imported.position:,} entries.", str)
            discard_upload(imported)
        imported = imported or CorpusImport(name=name[:255], language=language)
        imported.path, imported.licence = str(path), licence or imported.licence
        imported.save()
        with job_bar() as watch:
            import_corpus.run_here(watch, import_id=imported.pk)
        imported.refresh_from_db()
        for line in report_lines(imported):
            self.stdout.write(line)
        self.stdout.write(summary(imported))
