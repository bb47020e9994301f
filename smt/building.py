"""Writing the SMT part of a model folder: the phrase table, the language models and their weights."""

import gzip
import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from io import TextIOWrapper
from pathlib import Path
from random import Random

from edits.errors import InputError
from edits.files import Pair
from edits.languages import get_language
from edits.metrics import Rows, evaluate
from smt.extraction import Extractor
from smt.folder import Manifest, check_folder, write_manifest
from smt.kneser_ney import arpa_text
from smt.language_model import ORDERS, LanguageModel, open_arpa
from smt.ngrams import Corpus
from smt.options import table_features
from smt.settings import METRICS, Progress, Settings, TrainingData, reporting, silent
from smt.translator import Translator
from smt.tuning import tune
from smt.units import Units, default_unit

# Where tuning starts, for language models whose weights add up to one.
TABLE_WEIGHTS = {
    "forward": -0.25,
    "left": 0.45,
    "right": 0.45,
    "in_context": 0.6,
    "backward": 0.15,
    "lexical": 0.1,
    "lexical_backward": 0.05,
    "count": 0.4,
    "context": 0.3,
    "agreement": 8.0,
}
OPERATION_WEIGHTS = {
    "edits": -0.4,
    "deletions": -0.55,
    "insertions": 0.4,
    "substitutions": 0.0,
    "distance": -0.3,
    "respelling": 5.5,
    "slips": -0.7,
    "capital": 6.0,
}
ADDED_MODEL_WEIGHT = 0.05  # of a language model beside a base's
OWN_PAIR_WEIGHT = 3.0  # a pair from the people whom the model is for, against one of its base's
TUNING_SENTENCES = range(50, 2001)
ENOUGH_LEARNED = 0.99  # of the pairs; with more held out than that, the tables are built again after tuning
LONGEST_TUNING_SENTENCE = 600  # characters


def build(settings: Settings, data: TrainingData, folder: Path, progress: Progress = silent) -> Manifest:
    """Fills an empty folder, which `Translator.load` can then read."""
    builder = Builder(settings, folder, progress)
    pairs = [pair for pair in data.pairs if pair.source.strip() and pair.target.strip() and pair.weight > 0]
    if not pairs:
        raise InputError("There are no sentence pairs to train on.")
    builder.add_text([line for line in data.text if line.strip()])

    dev, learned = hold_out(pairs, settings.seed) if settings.metric and not data.dev else (data.dev, pairs)
    builder.add_pairs(learned, data.synthetic)
    manifest = builder.tuned(dev) if settings.metric and dev else builder.manifest
    if len(learned) < ENOUGH_LEARNED * len(pairs):
        builder.add_pairs(pairs, data.synthetic)
    return write_manifest(folder, replace(manifest, data=list(dict.fromkeys([*manifest.data, *data.sources]))))


def hold_out(pairs: Sequence[Pair], seed: int) -> tuple[Rows, Sequence[Pair]]:
    """A tenth of the sentences with all their corrections, and the other pairs; or none, if that is too few."""
    sources = list(dict.fromkeys(pair.source for pair in pairs))
    size = min(len(sources) // 10, TUNING_SENTENCES[-1])
    if size not in TUNING_SENTENCES:
        return [], pairs
    rows = {source: [source] for source in Random(seed).sample(sources, size)}
    for pair in pairs:
        if pair.source in rows:
            rows[pair.source].append(pair.target)
    return list(rows.values()), [pair for pair in pairs if pair.source not in rows]


class Builder:
    def __init__(self, settings: Settings, folder: Path, progress: Progress) -> None:
        self.settings, self.folder, self.progress = settings, folder, progress
        language = get_language(settings.language)
        self.base = self._copy_base(settings.base) if settings.base else Manifest(language.code, "", [], [])
        self.unit = settings.unit or self.base.unit or default_unit(language)
        self.units = Units(language, self.unit)
        self.order = settings.order if settings.order is not None else 6 if self.unit == "char" else 4
        if settings.base and self.unit != self.base.unit:
            raise InputError(f"The base model's unit is {self.base.unit}, so a model on it cannot use {self.unit}.")
        if self.order not in ORDERS:
            raise InputError(f"The order must be from {ORDERS[0]} to {ORDERS[-1]}.")
        if min(settings.most_phrases, settings.most_text_ngrams, settings.most_correction_ngrams) < 1:
            raise InputError("The limits on phrases and n-grams must be at least 1.")
        if settings.metric not in {None, *METRICS}:
            raise InputError(f"Unknown metric {settings.metric!r}: choose {' or '.join(METRICS)}.")
        self.layer = len(self.base.tables)
        self.table = f"phrases-{self.layer}.tsv.gz"
        self.models: list[str] = []

    def add_text(self, text: Sequence[str]) -> None:
        if self.settings.arpa:
            LanguageModel(self.settings.arpa)  # a bad file is refused before the long steps
            with open_arpa(self.settings.arpa) as stream:
                self._write(self._model_name("given"), (line.decode() for line in stream))
        if text:
            corpus = Corpus()
            for line in reporting(text, "Reading text", self.progress):
                corpus.add(self.units.target(line))
            self._estimate("text", corpus, self.settings.most_text_ngrams)

    def add_pairs(self, pairs: Sequence[Pair], synthetic: Sequence[Pair] = ()) -> None:
        """Replaces what an earlier call wrote."""
        extractor, corpus = Extractor(self.units), Corpus()
        # A sentence that was corrected in several ways is still one sighting of its error.
        ways = Counter(source for source, _ in {pair[:2] for pair in pairs})
        for pair in reporting(pairs, "Aligning pairs", self.progress):
            weight = pair.weight * (OWN_PAIR_WEIGHT if self.layer else 1) / ways[pair.source]
            corpus.add(extractor.add(pair._replace(weight=weight)), writer=pair.writer)
        for pair in reporting(synthetic, "Aligning synthetic pairs", self.progress):
            extractor.add(pair)
        self._write(self.table, extractor.rows(self.settings.most_phrases, self.progress))
        del extractor
        if pairs:
            self._estimate("corrections", corpus, self.settings.most_correction_ngrams)

    @property
    def manifest(self) -> Manifest:
        """With untuned weights. Those of a table beside a base's make the two count as one."""
        inherited = self.base.weights or OPERATION_WEIGHTS
        kinds = {name: name.partition(".")[2] for name in table_features(self.layer)}
        weights = inherited | {
            name: inherited.get(f"table0.{kind}", TABLE_WEIGHTS[kind]) for name, kind in kinds.items()
        }
        weights |= dict.fromkeys(self.models, ADDED_MODEL_WEIGHT if self.layer else 1 / len(self.models))
        # Paths would say where this machine keeps things, and make equal models differ.
        settings = {
            name: value for name, value in vars(self.settings).items() if name not in {"base", "arpa", "checkpoint"}
        }
        return replace(
            self.base,
            unit=self.unit,
            tables=[*self.base.tables, self.table],
            language_models=[*self.base.language_models, *self.models],
            weights=weights,
            settings=settings | {"unit": self.unit, "order": self.order},
            scores={},
        )

    def tuned(self, dev: Rows) -> Manifest:
        rows = [row for row in dev if len(row[0]) <= LONGEST_TUNING_SENTENCE]
        if not rows:
            raise InputError(f"Every tuning sentence is over the limit of {LONGEST_TUNING_SENTENCE} characters.")
        rows = Random(self.settings.seed).sample(rows, min(len(rows), TUNING_SENTENCES[-1]))
        manifest = write_manifest(self.folder, self.manifest)
        translator = Translator.load(self.folder)
        # One fixed weight sets the scale. A base keeps all of its own but how readily it edits.
        fixed = self.base.weights.keys() - {"edits"} or {manifest.language_models[0]}
        tune(translator, rows, self.settings.metric or METRICS[0], fixed, self.settings.seed, self.progress)
        outputs = [translator.translate(row[0]) for row in rows]
        scores = evaluate(rows, outputs, translator.language, ["precision", "recall", "f0.5"])
        figures = {name: round(score.value, 4) for name, score in scores.items()}
        return replace(manifest, weights=translator.weights, scores=figures | {"sentences": len(rows)})

    def _copy_base(self, base: Path) -> Manifest:
        manifest = check_folder(base, self.settings.language)
        for name in [*manifest.tables, *manifest.language_models]:
            shutil.copyfile(base / name, self.folder / name)
        return manifest

    def _model_name(self, kind: str) -> str:
        name = f"{kind}-{self.layer}.arpa.gz"
        if name not in self.models:
            self.models.append(name)
        return name

    def _estimate(self, kind: str, corpus: Corpus, most_ngrams: int) -> None:
        step = f"Modelling the {kind}"
        self.progress(step, 0, 1)
        self._write(self._model_name(kind), arpa_text(corpus, self.order, most_ngrams))
        self.progress(step, 1, 1)

    def _write(self, name: str, pieces: Iterable[str]) -> None:
        # With no time stamp, the same data gives the same bytes.
        with TextIOWrapper(
            gzip.GzipFile(self.folder / name, "wb", compresslevel=5, mtime=0), "utf-8", newline=""
        ) as out:
            out.writelines(pieces)
