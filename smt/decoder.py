"""Beam search through a lattice, with recombination and n-best lists. Correction needs no reordering."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush, nlargest
from itertools import count
from typing import Any, NamedTuple

from kenlm import State

from smt.language_model import LanguageModel

BEAM = 12


class Edge(NamedTuple):
    """A step from one node to a later one, which writes `words`. `score` is all but the language models' part."""

    start: int
    end: int
    words: Sequence[str]
    score: float = 0.0
    label: Any = None


class Hypothesis:
    """All the paths to a node that the language models can no longer tell apart."""

    __slots__ = ("arrivals", "score")

    def __init__(self, score: float) -> None:
        self.score = score
        self.arrivals: list[tuple[Hypothesis, Edge, float]] = []


def decode(
    edges: Iterable[Edge], models: Sequence[tuple[LanguageModel, float]], beam: int = BEAM
) -> Iterator[tuple[float, list[Edge]]]:
    """The paths from node 0 to the last node with their scores, best first, each found only when it is asked for."""
    leaving = defaultdict(list)
    for edge in edges:
        leaving[edge.start].append(edge)
    initial = tuple(State() for _ in models)
    for (model, _), state in zip(models, initial, strict=True):
        model.model.BeginSentenceWrite(state)
    scorers = [(model.model.BaseScore, weight) for model, weight in models]

    stacks: defaultdict[int, dict[tuple[State, ...], Hypothesis]] = defaultdict(dict)
    stacks[0][initial] = Hypothesis(0.0)
    for node in sorted(leaving):
        stack = stacks.pop(node, {})
        survivors = stack.items() if len(stack) <= beam else nlargest(beam, stack.items(), lambda item: item[1].score)
        for edge in leaving[node]:
            ahead = stacks[edge.end]
            for states, hypothesis in survivors:
                step = edge.score
                after = []
                for (score_word, weight), state in zip(scorers, states, strict=True):
                    for word in edge.words:
                        before, state = state, State()
                        step += weight * score_word(before, word, state)
                    after.append(state)
                score = hypothesis.score + step
                reached = ahead.setdefault(tuple(after), Hypothesis(score))
                reached.score = max(reached.score, score)
                reached.arrivals.append((hypothesis, edge, step))
    return _best_paths(stacks[max(stacks)].values())


def _best_paths(finals: Iterable[Hypothesis]) -> Iterator[tuple[float, list[Edge]]]:
    """A* from the end. A hypothesis knows the best score up to it, so each partial path has an exact priority."""
    newest_first = count(0, -1)  # among equals, finish one path before starting another
    queue: list[tuple[float, int, Hypothesis, Any]] = []
    for final in finals:
        heappush(queue, (-final.score, next(newest_first), final, None))
    while queue:
        cost, _, hypothesis, rest = heappop(queue)
        for earlier, edge, step in hypothesis.arrivals:
            loss = hypothesis.score - (earlier.score + step)
            heappush(queue, (cost + loss, next(newest_first), earlier, (edge, rest)))
        if not hypothesis.arrivals:
            path = []
            while rest:
                edge, rest = rest
                path.append(edge)
            yield -cost, path
