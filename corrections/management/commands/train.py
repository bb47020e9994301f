from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from corrections.corpus.training_data import stored_training_data
from corrections.management.base import LibraryCommand
from corrections.management.corrector_arguments import (
    FILES,
    LANGUAGE_HELP,
    model_folder,
    read_pair_file,
    read_references,
)
from corrections.management.progress import progress_bars
from corrections.storage.upgrade import prepare_database
from corrections.versions.commands import train_and_register
from edits.errors import InputError
from edits.files import read_lines
from edits.languages import Language, get_language
from smt.folder import has_starter, read_manifest
from smt.settings import METRICS
from smt.training import Progress, Settings, Source, TrainingData, train
from smt.units import UNITS

LIMITS = ["most_phrases", "most_text_ngrams", "most_correction_ngrams"]


class Command(LibraryCommand):
    help = "Trains and tunes a corrector, from files or from the stored corpus."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--lang", required=True, help=LANGUAGE_HELP)
        add("--pairs", **FILES, help="sentence⇥correction lines, or M2 (default: the stored corpus, on the starter)")
        add("--text", **FILES, help="correct sentences, one a line, for the language model")
        add("--dev", type=Path, metavar="FILE", help="pairs to tune on (default: some training pairs, held out)")
        add("--unit", choices=UNITS, help="default: char where words have no spaces, otherwise word")
        add("--order", type=int, metavar="N", help="of the language models (default: 6 for char, otherwise 4)")
        add("--base", metavar="starter|DIR", help="a model to add to")
        add("--arpa", type=Path, metavar="FILE", help="a language model of your own, in the same units")
        add("--metric", choices=[*METRICS, "none"], default=METRICS[0], help="what MERT raises (default: f0.5)")
        add("--smt-only", action="store_true", help="fit no verifier")
        add("--licence", default=Source.licence, help="the terms of the files, to record in the model")
        add("--seed", type=int, default=0)
        for limit in LIMITS:
            default = getattr(Settings, limit)
            add(f"--{limit.replace('_', '-')}", type=int, default=default, metavar="N", help=f"default: {default:,}")
        add("--out", type=Path, metavar="DIR", help="the model's folder (default: a new, inactive version on the site)")

    def handle(self, *args: Any, **options: Any) -> None:
        language = get_language(options["lang"])
        base = options["base"] or ("starter" if not options["pairs"] and has_starter(language.code) else None)
        settings = Settings(
            language.code,
            base=model_folder(base, language) if base else None,
            metric=None if options["metric"] == "none" else options["metric"],
            **{name: options[name] for name in ["unit", "order", "arpa", "smt_only", "seed", *LIMITS]},
        )
        data, folder = read_files(options, language), options["out"]
        with progress_bars() as progress:
            if folder and data.pairs:
                train(settings, data, folder, progress)
            else:
                folder = train_on_site(settings, data, folder, progress)
        if scores := read_manifest(folder).scores:
            self.stderr.write(f"F0.5 on the sentences that the decoder was tuned on: {scores['f0.5']:.3f}", str)
        else:
            self.stderr.write("The weights were not tuned: that takes --dev, or 500 pairs, and a metric.", str)
        self.stdout.write(str(folder))


def train_on_site(settings: Settings, files: TrainingData, out: Path | None, progress: Progress) -> Path:
    """With the stored corpus in place of pair files, or a new version in place of a folder, or both."""
    prepare_database()
    data = files
    if not files.pairs:
        stored = stored_training_data(settings.language, progress=progress)
        data = replace(
            stored,
            text=[*stored.text, *files.text],
            dev=files.dev or stored.dev,
            sources=[*stored.sources, *files.sources],
        )
    if not out:
        return train_and_register(settings, data, progress)
    train(settings, data, out, progress)
    return out


def read_files(options: dict[str, Any], language: Language) -> TrainingData:
    pairs = {path: read_pair_file(path, language) for path in options["pairs"]}
    text = {path: read_lines(path) for path in options["text"]}
    dev = {path: read_references(path, language) for path in filter(None, [options["dev"]])}
    sources = []
    for path, lines in [(path, len(found)) for kind in (pairs, text, dev) for path, found in kind.items()]:
        if not lines:
            raise InputError(f"{path} is empty.")
        sources.append(Source(path.name, options["licence"], lines))
    return TrainingData(
        pairs=[pair for found in pairs.values() for pair in found],
        text=[line for found in text.values() for line in found],
        dev=[row for found in dev.values() for row in found],
        sources=sources,
    )
