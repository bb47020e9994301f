import pytest

from edits.errors import InputError
from edits.languages import get_language
from importance.evaluation import evaluate_ranking
from importance.graded import Graded, read_graded
from importance.scoring import Scorer
from importance.weighted import weighted_scores

ENGLISH = get_language("en")


def graded(*grades, group=""):
    return [Graded("word " * (number + 1), "", grade, group) for number, grade in enumerate(grades)]


@pytest.mark.parametrize(
    ("scores", "pairwise"), [([1, 2, 3], 1), ([3, 2, 1], 0), ([1, 1, 1], 0.5), ([2, 1, 3], 2 / 3), ([1, 2, 2], 5 / 6)]
)
def test_the_share_of_pairs_in_order(scores, pairwise):
    assert evaluate_ranking(graded(0, 1, 2), scores, ENGLISH).pairwise.value == pytest.approx(pairwise)


def test_edits_are_compared_only_within_their_group():
    edits = graded(0, 1, group="a") + graded(0, 1, group="b")
    assert evaluate_ranking(edits, [1, 2, 3, 4], ENGLISH).pairwise.value == 1


def test_the_interval_narrows_with_more_essays():
    def width(essays):
        edits = [edit for essay in range(essays) for edit in graded(0, 1, group=str(essay))]
        value, low, high = evaluate_ranking(edits, [0, 1, 1, 0] * (essays // 2), ENGLISH).pairwise
        assert low < value < high
        return high - low

    assert width(400) < width(24) / 3


def test_the_correlations_with_length_are_reported():
    assert evaluate_ranking(graded(0, 1, 2), [3, 2, 1], ENGLISH)[1:] == pytest.approx((-1, 1))


def test_equal_grades_cannot_be_ranked():
    with pytest.raises(InputError, match="nothing to rank"):
        evaluate_ranking(graded(1, 1), [0, 1], ENGLISH)


def test_a_bad_grade_is_refused_with_its_line(tmp_path):
    (path := tmp_path / "graded.tsv").write_text("a\tb\t1\na\tb\thigh\n")
    with pytest.raises(InputError, match="line 2"):
        read_graded(path)


def test_fixing_the_important_error_earns_more_recall_than_fixing_the_trivial_one():
    rows = [["My aunt live here and he is kind.", "My aunt lives here and she is kind."]]
    important, trivial, both = (
        weighted_scores(rows, [output], Scorer.load(ENGLISH))
        for output in ["My aunt live here and she is kind.", "My aunt lives here and he is kind.", rows[0][1]]
    )
    assert important["weighted_recall"].value > 0.8
    assert important["weighted_recall"].value + trivial["weighted_recall"].value == pytest.approx(1, abs=0.01)
    assert [score.value for score in both.values()] == pytest.approx([1, 1, 1])


def test_a_harmful_wrong_edit_costs_more_precision_than_a_harmless_one():
    rows = [["I like cat and I can swim.", "I like cats and I can swim."]]
    harmful, harmless = (
        weighted_scores(rows, [output], Scorer.load(ENGLISH))["weighted_precision"].value
        for output in ["I like cats and I can't swim.", "I like cats and I can swim!"]
    )
    assert harmful < 0.5 < harmless
