"""Measuring a scorer against graded edits. Needs no torch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.stats import spearmanr

from edits.errors import InputError
from edits.languages import Language
from edits.metrics import Score
from edits.metrics.bootstrap import RESAMPLES
from importance.graded import Graded

FEWEST_GROUPS = 20  # with fewer, resampling whole groups says too little, and edits are resampled

Floats = NDArray[np.float64]


class Ranking(NamedTuple):
    pairwise: Score  # of the pairs in one group with different grades, the share put in order; 0.5 is chance
    score_by_length: float  # rank correlations with the length of the sentence
    grade_by_length: float


def evaluate_ranking(graded: Sequence[Graded], scores: Sequence[float], language: Language) -> Ranking:
    if len(scores) != len(graded):
        raise InputError(f"There are {len(scores)} scores for {len(graded)} graded edits.")
    grades, values = np.array([edit.grade for edit in graded]), np.array(scores)
    names, groups = np.unique([edit.group for edit in graded], return_inverse=True)
    members = np.split(np.argsort(groups), np.cumsum(np.bincount(groups))[:-1])

    def counts(rows: NDArray[np.intp]) -> Floats:
        return _ordered_pairs(grades[rows], values[rows])

    by_group = np.array([counts(rows) for rows in members])
    right, pairs = by_group.sum(0)
    if not pairs:
        raise InputError("There is nothing to rank: no group has two edits with different grades.")
    random = np.random.default_rng(0)
    if len(names) >= FEWEST_GROUPS:
        draws = [random.choice(by_group, len(names)).sum(0) for _ in range(RESAMPLES)]
    else:
        draws = [np.sum([counts(random.choice(rows, len(rows))) for rows in members], 0) for _ in range(RESAMPLES)]
    lengths = [language.length(edit.before) for edit in graded]
    return Ranking(
        Score(float(right / pairs), *np.percentile([hit / of for hit, of in draws if of], [2.5, 97.5]).tolist()),
        _rank_correlation(scores, lengths),
        _rank_correlation(grades.tolist(), lengths),
    )


def _ordered_pairs(grades: NDArray[np.int_], scores: Floats) -> Floats:
    """How many pairs with different grades are in order, a tie counting half, and how many there are."""
    right = pairs = 0.0
    for grade in (1, 2):
        lower, higher = np.sort(scores[grades < grade]), scores[grades == grade]
        right += (lower.searchsorted(higher, "left").sum() + lower.searchsorted(higher, "right").sum()) / 2
        pairs += len(lower) * len(higher)
    return np.array([right, pairs])


def _rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    return float(spearmanr(first, second).statistic) if len(set(first)) > 1 < len(set(second)) else 0.0
