"""Tuning a model's weights: decode, add the n-best lists to a pool, run MERT on it, and again."""

from collections.abc import Collection, Sequence
from functools import partial

import numpy as np

from edits.align import changed_runs
from edits.metrics import Rows
from edits.metrics.measures import bleu, bleu_counts, f_score, match_counts
from smt.mert import Lists, optimise
from smt.ngrams import Array
from smt.options import NARROW
from smt.settings import Progress
from smt.translator import Translator

ROUNDS = 3
NBEST = 20
CLIMBS = 4  # MERT is erratic, so a round takes the mean of several climbs
STIFFNESS = {"f0.5": 20.0, "bleu": 4.0}  # divided by the number of sentences


class Sentence:
    """A tuning sentence, its options, and every output found for it so far."""

    def __init__(self, translator: Translator, row: Sequence[str], metric: str) -> None:
        self.translator = translator
        self.source, *references = map(translator.units.source, row)
        self.options = translator.finder.find(self.source, translator.lm_shares, NARROW)
        self.pool: dict[tuple[str, ...], tuple[list[float], Sequence[int]]] = {}
        wanted = [self._edits(reference) for reference in references]
        self._count = (
            partial(bleu_counts, references=references)
            if metric == "bleu"
            else lambda output: match_counts(self._edits(output), wanted)
        )

    def decode(self) -> None:
        nothing = [0.0] * len(self.translator.finder.feature_names)
        unchanged = self.translator.derivations(self.source, [], 1)
        for _, words, options in [*unchanged, *self.translator.derivations(self.source, self.options, NBEST)]:
            output = list(self.source)
            for start, end, replacement in reversed([option.rewrite for option in options]):
                mixed = self.translator.units.mixed
                output[start:end] = self.translator.units.source(replacement) if mixed else replacement.split()
            if (key := tuple(output)) not in self.pool:
                features = [sum(values) for values in zip(nothing, *(o.features for o in options), strict=True)]
                self.pool[key] = (features + self.translator.lm_scores(words), self._count(output))

    def column(self, index: int) -> Array:
        return np.array([entry[index] for entry in self.pool.values()])

    def _edits(self, output: Sequence[str]) -> set[tuple[int, int, tuple[str, ...]]]:
        runs = changed_runs(self.source, output)
        return {(run.start, run.end, tuple(output[run.target_start : run.target_end])) for run in runs}


def tune(
    translator: Translator, rows: Rows, metric: str, fixed: Collection[str], seed: int, progress: Progress
) -> None:
    """Sets the translator's weights, but for the `fixed` ones."""
    progress("Tuning", 0, ROUNDS)
    sentences = [Sentence(translator, row, metric) for row in rows]
    names = translator.feature_names
    start, free = np.array(list(translator.weights.values())), np.array([name not in fixed for name in names])
    random = np.random.default_rng(abs(seed))
    for done in range(1, ROUNDS + 1):
        for sentence in sentences:
            sentence.decode()
        features, counts = ([sentence.column(index) for sentence in sentences] for index in range(2))
        lists = Lists(features, counts, bleu if metric == "bleu" else f_score)
        climbs = [optimise(lists, start, free, STIFFNESS[metric] / len(rows), random) for _ in range(CLIMBS)]
        weights = max([start, np.mean(climbs, axis=0).round(4)], key=lists.score)
        translator.set_weights(dict(zip(names, weights.tolist(), strict=True)))
        progress("Tuning", done, ROUNDS)
