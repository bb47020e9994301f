"""How good a corrector's output is."""

from edits.metrics.bootstrap import Difference, Rows, Score, compare, evaluate
from edits.metrics.measures import MEASURES

__all__ = ["MEASURES", "Difference", "Rows", "Score", "compare", "evaluate"]
