from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from corrections.management.base import LibraryCommand
from corrections.management.corrector_arguments import FILES, LANGUAGE_HELP, read_pair_file
from corrections.management.progress import progress_bars
from edits.errors import InputError
from edits.files import read_lines
from edits.languages import get_language
from smt.experiment.design import make_design
from smt.experiment.report import Report
from smt.experiment.running import run
from smt.settings import METRICS


class Command(LibraryCommand):
    help = "Compares characters and words as units, by language-model size, table size and MERT."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--lang", required=True, help=LANGUAGE_HELP)
        add("--pairs", **FILES, required=True, help="sentence⇥correction lines, or M2")
        add("--text", **FILES, help="correct sentences to add to the corrections, for the language models")
        add("--metric", choices=METRICS, default="bleu", help="what MERT raises (default: bleu, as in the paper)")
        add("--seed", type=int, default=0)
        add(
            "--out",
            type=Path,
            default="experiment",
            metavar="DIR",
            help="for tables.md and plot.png (default: experiment)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        language, out = get_language(options["lang"]), Path(options["out"])
        pairs = [pair for path in options["pairs"] for pair in read_pair_file(path, language)]
        design = make_design(pairs, [line for path in options["text"] for line in read_lines(path)], options["seed"])
        try:
            out.mkdir(parents=True, exist_ok=True)
            with progress_bars() as progress:
                results = list(run(design, language, options["metric"], options["seed"], progress))
            report = Report(design, results, language)
            tables = report.markdown()
            self.stdout.write(tables)
            (out / "tables.md").write_text(tables, encoding="utf-8")
            report.plot(out / "plot.png")
        except OSError as error:
            raise InputError(f"Cannot write to {error.filename or out}: {error.strerror}.") from error
        self.stderr.write(f"Wrote {out / 'tables.md'} and {out / 'plot.png'}.", str)
