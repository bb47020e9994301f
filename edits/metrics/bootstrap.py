"""Scores with 95% intervals, and a paired test of two systems, by resampling sentences (Koehn 2004)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from edits.errors import InputError
from edits.languages import Language
from edits.metrics.measures import MEASURES, Array

RESAMPLES = 1000

Rows = Sequence[Sequence[str]]  # a source, then its references


class Score(NamedTuple):
    value: float
    low: float
    high: float


class Difference(NamedTuple):
    """The second system's score less the first's. `p` is two-sided."""

    value: float
    low: float
    high: float
    p: float


def evaluate(
    rows: Rows, outputs: Sequence[str], language: Language, measures: Iterable[str] = MEASURES
) -> dict[str, Score]:
    return {name: _interval(values) for name, values in _resampled(rows, outputs, language, measures).items()}


def compare(
    rows: Rows, first: Sequence[str], second: Sequence[str], language: Language, measures: Iterable[str] = MEASURES
) -> dict[str, Difference]:
    before = _resampled(rows, first, language, measures)
    differences = {}
    for name, after in _resampled(rows, second, language, before).items():
        gains = after - before[name]
        contrary = min((gains[1:] <= 0).sum(), (gains[1:] >= 0).sum())
        differences[name] = Difference(*_interval(gains), p=min(1.0, float(2 * (contrary + 1) / (RESAMPLES + 1))))
    return differences


def _interval(values: Array) -> Score:
    return Score(float(values[0]), *np.percentile(values[1:], [2.5, 97.5]).tolist())


def _resampled(rows: Rows, outputs: Sequence[str], language: Language, names: Iterable[str]) -> dict[str, Array]:
    """Each measure on all the sentences, and then on each resample. Every system gets the same resamples."""
    if not rows:
        raise InputError("There are no sentences to score.")
    if len(outputs) != len(rows):
        raise InputError(f"The output has {len(outputs)} lines for {len(rows)} sentences.")
    measures = {name: MEASURES[name] for name in names}
    totals = {}
    for count in {measure.counts for measure in measures.values()}:
        counts = np.array(
            [count(row[0], output, row[1:], language) for row, output in zip(rows, outputs, strict=True)], dtype=float
        )
        random = np.random.default_rng(0)
        draws = (np.bincount(random.integers(len(rows), size=len(rows)), minlength=len(rows)) for _ in range(RESAMPLES))
        totals[count] = np.array([counts.sum(axis=0), *(draw @ counts for draw in draws)])
    return {name: measure.formula(totals[measure.counts]) for name, measure in measures.items()}
