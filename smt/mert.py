"""Minimum error rate training (Och 2003): the weights under which the best of each n-best list scores highest."""

from collections.abc import Callable, Sequence

import numpy as np

from smt.ngrams import Array

Formula = Callable[[Array], Array]
LONGEST_STEP = 1.0
SWEEPS = 3


class Lists:
    """N-best lists as arrays by sentence and rank: each entry's features, and its counts for the measure."""

    def __init__(self, features: Sequence[Array], counts: Sequence[Array], formula: Formula) -> None:
        longest = max(map(len, features))
        # Repeating a list's last entry changes no choice.
        self.features, self.counts = (
            np.array([rows[np.minimum(np.arange(longest), len(rows) - 1)] for rows in lists], dtype=float)
            for lists in (features, counts)
        )
        self.formula = formula

    def score(self, weights: Array) -> float:
        best = (self.features @ weights).argmax(axis=1)
        return float(self.formula(self.counts[np.arange(len(best)), best].sum(axis=0)))

    def along(self, weights: Array, direction: Array, shares: Array) -> tuple[Array, Array]:
        """The exact score along a line: a step inside each stretch where no choice changes, and the score there.

        Each entry's model score is a straight line in the step. This walks all the upper envelopes at once.
        """
        heights, slopes = self.features @ weights, self.features @ direction
        active = np.arange(len(heights))
        best = (heights - LONGEST_STEP * slopes).argmax(axis=1)
        steps, changes = [np.array([-LONGEST_STEP])], [(shares @ self.counts[active, best])[None]]
        while len(active):
            rows = np.arange(len(active))
            steeper, behind = slopes - slopes[rows, best, None], heights[rows, best, None] - heights
            crossings = np.divide(behind, steeper, out=np.full_like(behind, np.inf), where=steeper > 1e-9)
            following = crossings.argmin(axis=1)
            crossing = crossings[rows, following]
            going = crossing < LONGEST_STEP
            active, heights, slopes = active[going], heights[going], slopes[going]
            steps.append(np.maximum(crossing[going], -LONGEST_STEP))
            change = self.counts[active, following[going]] - self.counts[active, best[going]]
            changes.append(change * shares[active, None])
            best = following[going]
        starts = np.concatenate(steps)
        order = starts.argsort(kind="stable")
        starts, totals = starts[order], np.concatenate(changes)[order].cumsum(axis=0)
        ends = np.append(starts[1:], LONGEST_STEP)
        wide = ends - starts > 1e-7
        return ((starts + ends) / 2)[wide], self.formula(totals[wide])


def optimise(lists: Lists, start: Array, free: Array, stiffness: float, random: np.random.Generator) -> Array:
    """Climbs along each free weight and some random directions, on one bootstrap sample of the sentences.

    Moving costs `stiffness` times the squared distance from `start`, so that a few sentences cannot pull far.
    """
    size = len(lists.features)
    shares = np.bincount(random.integers(size, size=size), minlength=size)
    axes = np.eye(len(start))[free]
    weights, best = start, -np.inf
    for _ in range(SWEEPS):
        mixtures = random.normal(size=(len(axes) // 2, len(axes))) @ axes / len(axes) ** 0.5
        for direction in random.permutation(np.concatenate([axes, mixtures])):
            steps, scores = lists.along(weights, direction, shares)
            candidates = weights + steps[:, None] * direction
            scores = scores - stiffness * ((candidates - start) ** 2).sum(axis=1)
            if scores.max() > best:
                weights, best = candidates[scores.argmax()], scores.max()
    return weights
