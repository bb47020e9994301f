"""The changes that a model could make to a sentence, and their features."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from math import inf
from operator import mul, sub
from typing import NamedTuple

from rapidfuzz.distance import OSA, LCSseq

from smt import phrase_table
from smt.language_model import LanguageModel
from smt.phrase_table import Matches, PhraseTable, agreement, evidence
from smt.spelling import Speller
from smt.units import BEGIN, END, OPAQUE, Rewrite, Units

OPERATIONS = ("edits", "deletions", "insertions", "substitutions", "distance", "respelling", "slips", "capital")


class Width(NamedTuple):
    """How unpromising a change may look and still be weighed. Both are base-10 logarithms."""

    probability: float  # under the phrase that makes it likeliest
    with_language_model: float  # the same, plus the language models' gain


NARROW, WIDE = Width(-1.9, -0.5), Width(-4.0, -5.0)
WELL_ATTESTED = -0.5  # a change this likely is weighed whatever the language models say: it may be a school's own usage
RESPELLING_LIKELIHOOD = -0.6
MODELS_DIFFER = 1.0  # the most that the other language models are expected to add to the first one's gain

Key = tuple[int, int, str]  # a Rewrite whose positions count the begin marker


class Option(NamedTuple):
    rewrite: Rewrite
    features: list[float]  # the tables', then OPERATIONS
    lm_gains: list[float]  # if it were the only change


def table_features(layer: int) -> list[str]:
    return [f"table{layer}.{name}" for name in [*phrase_table.FEATURES, *(["agreement"] if layer else [])]]


class OptionFinder:
    """A model's own table comes last, after its base's. Its features are what it changes in theirs, and `agreement`.

    That one lets a school's settled usage outweigh a base's language models, which have never seen it.
    """

    def __init__(self, units: Units, tables: Sequence[dict[str, str]], models: Sequence[LanguageModel]) -> None:
        self.units = units
        self.tables = [PhraseTable(tables[: layer + 1]) for layer in range(len(tables))]
        self._added = [PhraseTable([table]) for table in tables[1:]]
        self.models = models
        self.feature_names = [name for layer in range(len(tables)) for name in table_features(layer)] + [*OPERATIONS]
        self._reach = max(model.order for model in models) - 1
        self._speller = Speller(models[0].vocabulary if units.language.spaced and not units.by_character else {})

    def find(self, source: Sequence[str], lm_shares: Sequence[float], width: Width) -> list[Option]:
        """Cheapest test first: the table's likelihood, then the language models, and only then all the features."""
        if not source:
            return []
        marked = [BEGIN, *source, END]
        matches = [table.match(marked) for table in self.tables]
        added = [table.match(marked) for table in self._added]
        likelihoods = _likely_changes([matches[-1], *added], width.probability)
        respelt = {(position + 1, position + 2, word) for position, word in self._speller.options(source)}
        respelt -= likelihoods.keys()
        likelihoods.update(dict.fromkeys(sorted(respelt), RESPELLING_LIKELIHOOD))

        options = []
        for key, gains in self._fluent(marked, likelihoods, lm_shares, width.with_language_model):
            start, end, replacement = key
            if OPAQUE in (marked[start - 1], marked[end]):  # an emoji or a link is no context to judge by
                continue
            layers = [evidence(layer, *key) for layer in matches]
            features = list(layers[0])
            for (below, layer), alone in zip(pairwise(layers), added, strict=True):
                features += [*map(sub, layer, below), agreement(alone, *key)]
            features += _operations(marked[start:end], replacement.split(), key in respelt)
            options.append(Option(Rewrite(start - 1, end - 1, replacement), features, gains))
        return options

    def _fluent(
        self, marked: Sequence[str], likelihoods: dict[Key, float], lm_shares: Sequence[float], least: float
    ) -> Iterator[tuple[Key, list[float]]]:
        """The changes that the language models do not rule out, with each model's gain. Most time is spent here."""
        if self.units.mixed:  # the words around a change are not known until the search has chosen them
            yield from ((key, [0.0] * len(self.models)) for key in likelihoods)
            return
        first, *others = [model.model.score for model in self.models]
        reach = self._reach
        line = " ".join(marked) + " "
        offsets = [0, *accumulate([len(unit) + 1 for unit in marked]), *[len(line)] * reach]
        windows: dict[tuple[int, int], tuple[str, str, str, float]] = {}
        for key, likelihood in likelihoods.items():
            start, end, replacement = key
            if (window := windows.get((start, end))) is None:
                left, right = offsets[start - reach] if start > reach else 0, offsets[end + reach]
                written = line[left:right]
                before, after = line[left : offsets[start]], line[offsets[end] - 1 : right]
                window = windows[start, end] = before, after, written, first(written, False, False)
            before, after, written, unchanged = window
            text = f"{before}{replacement}{after}"
            gain = first(text, False, False) - unchanged
            needed = least - likelihood if likelihood < WELL_ATTESTED else -inf
            if gain > needed - MODELS_DIFFER:
                gains = [gain, *[score(text, False, False) - score(written, False, False) for score in others]]
                if sum(map(mul, gains, lm_shares)) > needed:
                    yield key, gains


def _likely_changes(tables: Sequence[Matches], least: float) -> dict[Key, float]:
    likelihoods: dict[Key, float] = {}
    for start, phrases in chain.from_iterable(map(enumerate, tables)):
        for end, phrase in enumerate(phrases, start):
            for likelihood, left, right, replacement in phrase.likeliest:
                if likelihood < least:
                    break
                key = (start + left, end - right, replacement)
                if key[0] and likelihoods.get(key, least) <= likelihood:
                    likelihoods[key] = likelihood
    return likelihoods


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
