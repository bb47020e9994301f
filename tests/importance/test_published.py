import math

import pytest

from edits.edit import Edit
from edits.languages import get_language
from edits.marked import unmark
from importance.published import PublishedScorer

# Table 1 of Nagata and Takamura (2022): the example, its sentence figure and its word figure.
TABLE_1 = [
    ("He [listened to→heard] the piano.", 0.069, 0.290),
    ("He [play→played] the piano.", 0.162, 0.330),
    ("He [play→plays] the piano.", 0.121, 0.298),
    ("He read [a →]books.", 0.030, 0.586),
    ("He read a [books→book].", 0.029, 0.151),
    ("He read [an→a] book.", 0.003, 0.066),
    ("We know [about →]the issue.", 0.013, 0.377),
    ("We agree [→to ]the proposal.", 0.011, 0.293),
    ("We discussed [about →]the issue.", 0.009, 0.355),
]


def scorer(method):
    return PublishedScorer(get_language("en"), method)


@pytest.mark.parametrize(("method", "column"), [("sentence", 1), ("word", 2)])
def test_the_papers_figures_come_out(method, column):
    scores = scorer(method).score_pairs([unmark(row[0]) for row in TABLE_1])
    assert scores == pytest.approx([row[column] for row in TABLE_1], abs=0.002)


def test_each_edit_is_applied_alone():
    text = "He play a pianos."
    [scores] = scorer("sentence").score_edits([(text, [Edit(3, 7, "plays"), Edit(10, 16, "piano")])])
    alone = scorer("sentence").score_pairs([(text, "He plays a pianos."), (text, "He play a piano.")])
    assert scores == pytest.approx(alone, abs=1e-5)


def test_the_neighbours_method_merges_adjacent_edits():
    edits = [Edit(3, 7, "reads"), Edit(14, 17, "a"), Edit(18, 23, "book")]
    [[verb, article, noun]] = scorer("neighbours").score_edits([("He read often the books here.", edits)])
    assert article == noun != verb


@pytest.mark.parametrize("method", ["sentence", "word", "neighbours"])
def test_equal_sides_score_zero_and_odd_ones_are_finite(method):
    equal, *odd = scorer(method).score_pairs([("Hi.", "Hi."), ("", "Hi."), ("Hi.", ""), ("😀", "\ue000"), ("", " ")])
    assert equal == 0
    assert all(map(math.isfinite, odd))


def test_an_edit_past_the_encoders_limit_is_seen():
    padding = "and so on " * 200
    assert scorer("word").score_pairs([(padding + "I ate soap.", padding + "I ate soup.")])[0] > 0.05
