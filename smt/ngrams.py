"""Counting n-grams by sorting arrays, for the language model and the phrase table alike."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from smt.units import BEGIN, END, UNKNOWN

Array = NDArray[Any]
UNKNOWN_ID, BEGIN_ID, END_ID = range(3)
PUBLIC = 0
FEWEST_WRITERS = 3  # so that one learner's name or secret is never suggested to another


class Level(NamedTuple):
    """The distinct n-grams of one length, numbered from zero."""

    length: int
    ids: Array  # of the n-gram that starts at each position, or -1 where its sentence ends too soon
    examples: Array  # a position where each n-gram starts

    def totals(self, weights: Array | None = None) -> Array:
        return np.bincount(self.ids + 1, weights, minlength=len(self.examples) + 1)[1:]


class Corpus:
    """Sentences end to end as one array of numbers, each between the begin and end markers."""

    def __init__(self) -> None:
        self._numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self._writer_numbers: defaultdict[str | None, int] = defaultdict(count(PUBLIC + 1).__next__, {None: PUBLIC})
        self._tokens, self._lengths, self._writers, self._weights = array("i"), array("i"), array("i"), array("f")
        for marker in (UNKNOWN, BEGIN, END):
            self._numbers[marker]

    def add(self, units: Iterable[str], weight: float = 1.0, writer: str | None = None) -> int:
        """Returns the position of the sentence's first unit."""
        start = len(self._tokens)
        self._tokens.fromlist([BEGIN_ID, *map(self._numbers.__getitem__, units), END_ID])
        self._lengths.append(len(self._tokens) - start)
        self._writers.append(self._writer_numbers[writer])
        self._weights.append(weight)
        return start + 1

    def vocabulary(self) -> list[str]:
        return list(self._numbers)

    def tokens(self) -> Array:
        return np.asarray(self._tokens)

    def weights(self) -> Array:
        """The weight of each position's sentence."""
        return np.repeat(self._weights, self._lengths)

    def writers(self) -> Array:
        return np.repeat(self._writers, self._lengths)

    def levels(self, longest: int) -> Iterator[Level]:
        tokens, size = self.tokens(), len(self._numbers)
        positions = np.arange(len(tokens), dtype=np.int32)
        level = Level(1, tokens, _examples(tokens, positions, size))
        yield level
        for length in range(2, longest + 1):
            positions = positions[tokens[positions + (length - 2)] != END_ID]
            groups, examples = group(level.ids[positions].astype(np.int64) * size + tokens[positions + (length - 1)])
            ids = np.full(len(tokens), -1, dtype=np.int32)
            ids[positions] = groups
            level = Level(length, ids, positions[examples])
            yield level


def group(keys: Array) -> tuple[Array, Array]:
    """A number for each key, the same for equal keys, and for each number the index of one such key."""
    distinct, ids = np.unique(keys, return_inverse=True)
    return ids, _examples(ids, np.arange(len(keys), dtype=np.int32), len(distinct))


def _examples(ids: Array, positions: Array, size: int) -> Array:
    examples = np.zeros(size, dtype=np.int32)
    examples[ids] = positions
    return examples


def shareable(ids: Array, writers: Array, size: int) -> Array:
    """Which of the things numbered by `ids` may enter a model: those in public text, or used by enough writers."""
    allowed = np.zeros(size + 1, dtype=bool)  # the spare place takes the id -1
    allowed[ids[writers == PUBLIC]] = True
    private = (writers != PUBLIC) & (ids >= 0)
    uses = np.unique(ids[private].astype(np.int64) << 32 | writers[private])
    return np.asarray(allowed[:size] | (np.bincount(uses >> 32, minlength=size) >= FEWEST_WRITERS))


def cutoff(values: Array, most: int) -> float:
    """The lowest value that no more than `most` of the values exceed."""
    return float(np.partition(values, -most - 1)[-most - 1]) if len(values) > most else -np.inf
