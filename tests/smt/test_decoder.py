from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from edits.metrics.measures import f_score
from smt.decoder import Edge, decode
from smt.mert import Lists, optimise
from tests.smt.tiny import trained

LAST = 5
words = st.lists(st.sampled_from(["She", "have", "has", "a", "cat", "unseen"]), max_size=2)
spans = st.sampled_from([(start, end) for start, end in product(range(LAST + 1), repeat=2) if 0 < end - start < 3])
extra_edges = st.lists(
    st.builds(lambda span, words, score: Edge(*span, words, score), spans, words, st.floats(-3, 3)), max_size=8
)
BACKBONE = [Edge(start, start + 1, [word]) for start, word in enumerate(["She", "have", "a", "cat", "."])]


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    translator = trained(tmp_path_factory.mktemp("model"), text=["She has a cat.", "a cat has a cat"], order=3)
    return list(zip(translator.models, [0.7, 0.3], strict=True))


def every_path(edges, node=0):
    if node == LAST:
        yield []
    for edge in edges:
        if edge.start == node:
            yield from ([edge, *rest] for rest in every_path(edges, edge.end))


def path_score(path, models):
    text = " ".join(word for edge in path for word in edge.words)
    return sum(edge.score for edge in path) + sum(weight * lm.model.score(text, eos=False) for lm, weight in models)


@given(extra_edges)
def test_a_wide_beam_ranks_every_path_as_exhaustive_search_does(models, extra):
    edges = BACKBONE + extra
    found = list(decode(edges, models, beam=1000))
    expected = sorted((path_score(path, models) for path in every_path(edges)), reverse=True)
    assert [score for score, _ in found] == pytest.approx(expected, abs=1e-3)
    assert [path_score(path, models) for _, path in found] == pytest.approx(expected, abs=1e-3)


@given(extra_edges)
def test_the_narrowest_beam_still_gives_a_whole_path_with_its_true_score(models, extra):
    score, path = next(decode(BACKBONE + extra, models, beam=1))
    assert path in every_path(BACKBONE + extra)
    assert score == pytest.approx(path_score(path, models), abs=1e-3)


@given(st.integers(0, 1000))
def test_the_line_search_agrees_with_rescoring_everywhere_on_the_line(seed):
    random = np.random.default_rng(seed)
    sizes = random.integers(1, 6, size=8)
    lists = Lists(
        [random.integers(-3, 4, size=(size, 3)) + random.normal(size=(size, 1)) * [1, 0, 0] for size in sizes],
        [random.integers(0, 3, size=(size, 3)).cumsum(axis=1) for size in sizes],
        f_score,
    )
    weights, direction = random.normal(size=3), np.eye(3)[seed % 3]
    steps, scores = lists.along(weights, direction, np.ones(len(sizes)))
    assert scores == pytest.approx([lists.score(weights + step * direction) for step in steps])
    assert scores.max() >= max(lists.score(weights + step * direction) for step in np.linspace(-0.99, 0.99, 50)) - 1e-9


def test_mert_moves_only_free_weights_to_where_the_right_output_wins():
    lists = Lists([np.array([[1, 0], [0, 2]])] * 5, [np.array([[0, 1, 1], [1, 1, 1]])] * 5, f_score)
    start = np.array([1.0, 0.0])
    weights = optimise(lists, start, np.array([False, True]), 0.01, np.random.default_rng(0))
    assert (lists.score(start), lists.score(weights), weights[0]) == (0, 1, 1)
