"""The changes that a model could make to a sentence, and their features."""

from collections.abc import Sequence
from operator import mul, sub
from typing import NamedTuple

from rapidfuzz.distance import OSA, LCSseq

from smt import phrase_table
from smt.language_model import LanguageModel
from smt.phrase_table import PhraseTable, evidence
from smt.spelling import Speller
from smt.units import BEGIN, END, OPAQUE, Rewrite, Units

OPERATIONS = ("edits", "deletions", "insertions", "substitutions", "distance", "respelling", "slips", "capital")


class Width(NamedTuple):
    """How unpromising a change may look and still be weighed. Both are base-10 logarithms."""

    probability: float  # under the phrase that makes it likeliest
    with_language_model: float  # the same, plus the language models' gain


NARROW, WIDE = Width(-2.3, -1.0), Width(-4.0, -5.0)


class Option(NamedTuple):
    rewrite: Rewrite
    features: list[float]  # the tables', then OPERATIONS
    lm_gains: list[float]  # if it were the only change


def table_features(layer: int) -> list[str]:
    return [f"table{layer}.{name}" for name in phrase_table.FEATURES]


class OptionFinder:
    """A model's own table comes last, after its base's. Its features are what it changes in theirs."""

    def __init__(self, units: Units, tables: Sequence[dict[str, str]], models: Sequence[LanguageModel]) -> None:
        self.units = units
        self.tables = [PhraseTable(tables[: layer + 1]) for layer in range(len(tables))]
        self.models = models
        self.feature_names = [name for layer in range(len(tables)) for name in table_features(layer)] + [*OPERATIONS]
        self._reach = max(model.order for model in models) - 1
        self._speller = Speller(models[0].vocabulary if units.language.spaced and not units.by_character else {})

    def find(self, source: Sequence[str], lm_weights: Sequence[float], width: Width) -> list[Option]:
        marked = [BEGIN, *source, END]
        matches = [table.match(marked) for table in self.tables]
        likelihoods: dict[tuple[int, int, str], float] = {}
        least = width.probability
        for start, phrases in enumerate(matches[-1]):
            for end, phrase in enumerate(phrases, start):
                for likelihood, left, right, replacement in phrase.likeliest:
                    if likelihood < least:
                        break
                    key = (start + left, end - right, replacement)
                    if key[0] and likelihoods.get(key, least) <= likelihood:
                        likelihoods[key] = likelihood
        respelt = {(position + 1, position + 2, word) for position, word in self._speller.options(source)}
        respelt -= likelihoods.keys()
        likelihoods.update(dict.fromkeys(sorted(respelt), 0.0))

        options = []
        scorers = [model.model.score for model in self.models]
        windows: dict[tuple[int, int], tuple[str, str, list[float]]] = {}
        for key, likelihood in likelihoods.items():
            start, end, replacement = key
            if OPAQUE in (marked[start - 1], marked[end]):  # an emoji or a link is no context to judge by
                continue
            if self.units.mixed:  # the words around a change are not known until the search has chosen them
                gains = [0.0] * len(scorers)
            else:
                if (window := windows.get((start, end))) is None:
                    before = " ".join(marked[max(0, start - self._reach) : start])
                    after = " ".join(marked[end : end + self._reach])
                    text = f"{before} {' '.join(marked[start:end])} {after}".encode()
                    window = windows[start, end] = before, after, [score(text, False, False) for score in scorers]
                text = f"{window[0]} {replacement} {window[1]}".encode()
                gains = list(map(sub, [score(text, False, False) for score in scorers], window[2]))
                if likelihood + sum(map(mul, gains, lm_weights)) < width.with_language_model:
                    continue
            layers = [evidence(layer, *key) for layer in matches]
            features = layers[0] + [
                new - old for n in range(1, len(layers)) for new, old in zip(layers[n], layers[n - 1], strict=True)
            ]
            features += _operations(marked[start:end], replacement.split(), key in respelt)
            options.append(Option(Rewrite(start - 1, end - 1, replacement), features, gains))
        return options


def _operations(written: Sequence[str], corrected: Sequence[str], respelt: bool) -> list[float]:
    kept = LCSseq.similarity(written, corrected)
    substitutions = min(len(written), len(corrected)) - kept
    before, after = "".join(written), "".join(corrected)
    distance = OSA.distance(before.lower(), after.lower())
    return [
        1.0,
        len(written) - kept - substitutions,
        len(corrected) - kept - substitutions,
        substitutions,
        distance / max(len(before), len(after)),
        respelt and distance > 0,
        respelt * distance,
        respelt and distance == 0,
    ]
