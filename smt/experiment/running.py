"""Training and testing each system at each size, before and after MERT."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from edits.languages import Language
from edits.metrics import Score, evaluate
from smt.building import Builder
from smt.experiment.design import Design
from smt.folder import write_manifest
from smt.settings import Progress, Settings, silent
from smt.translator import Translator
from smt.tuning import tune
from smt.units import available_units

SYSTEMS = {"W": ("word", 3), "C-3": ("char", 3), "C-5": ("char", 5), "C-W": ("char-word", 3)}
MEASURED = ["lcs_recall", "lcs_precision", "lcs_f", "f0.5"]


class Result(NamedTuple):
    system: str
    pairs: int
    sentences: int
    tuned: bool
    outputs: list[str]
    scores: dict[str, Score]


def run(design: Design, language: Language, metric: str, seed: int, progress: Progress = silent) -> Iterator[Result]:
    systems = [name for name, (unit, _) in SYSTEMS.items() if unit in available_units(language)]
    trials = list(product(systems, design.sizes))
    for done, (system, (pairs, sentences)) in enumerate(trials):
        progress("Training and testing", done, len(trials))
        with TemporaryDirectory() as scratch:
            # As in the paper, there is one language model, whose size is varied apart from the table's.
            builder = Builder(Settings(language.code, *SYSTEMS[system]), Path(scratch), silent)
            builder.add_text(design.text[:sentences])
            builder.add_pairs([], design.pairs[:pairs])
            manifest = write_manifest(Path(scratch), builder.manifest)
            translator = Translator.load(Path(scratch))
        for tuned in (False, True):
            if tuned:
                tune(translator, design.dev, metric, manifest.language_models, seed, silent)
            outputs = [translator.translate(row[0]) for row in design.test]
            yield Result(system, pairs, sentences, tuned, outputs, evaluate(design.test, outputs, language, MEASURED))
    progress("Training and testing", len(trials), len(trials))
