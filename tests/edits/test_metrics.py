import pytest
import sacrebleu

from edits.languages import get_language
from edits.metrics import compare, evaluate

EN = get_language("en")


@pytest.mark.parametrize(
    ("row", "output", "measure", "expected"),
    [
        (["She have two cat.", "She has two cats."], "She has two cat.", "f0.5", 1.25 / 1.5),
        (["She have two cat.", "She has two cats."], "She has three cat.", "precision", 1 / 2),
        (["She have a cat.", "She has a cat.", "She had a cat."], "She had a cat.", "f0.5", 1),
        (["She have a cat .", "She has a cat ."], "She has a cat.", "exact_match", 1),
        (["cat and dog", "the cat and the dog"], "the cat and dog", "precision", 1),
        (["cat and dog", "the cat and the dog"], "the cat and dog", "recall", 1 / 2),
        (["It is fine.", "It is fine."], "It was fine.", "false_alarms", 1),
        (["abxx", "abcde"], "abxc", "lcs_recall", 3 / 4),
        (["abxx", "abcde"], "abxc", "lcs_precision", 3 / 5),
        (["abxx", "abcde"], "abxc", "lcs_f", 6 / 9),
        (["a b c d e f x", "a b c d e f g"], "a b c d e f x", "gleu", (5 / 7 * 4 / 6 * 3 / 5 * 2 / 4) ** 0.25),
        (["a b c d e f x", "a b c d e f g"], "a b c d e f y", "gleu", (6 / 7 * 5 / 6 * 4 / 5 * 3 / 4) ** 0.25),
        (["a", "b"], "", "char_bleu", 0),
    ],
)
def test_measures(row, output, measure, expected):
    assert evaluate([row], [output], EN, [measure])[measure].value == pytest.approx(expected)


def test_character_bleu_agrees_with_sacrebleu():
    rows = [["", "私は学生でした。", "私は大学生です。"], ["", "雨が降っていますね。", "雨がふっていますよね。"]]
    outputs = ["私は学生です。", "雨が降っています。"]
    expected = sacrebleu.corpus_bleu(outputs, [[row[n] for row in rows] for n in (1, 2)], tokenize="char").score
    assert evaluate(rows, outputs, get_language("ja"))["char_bleu"].value == pytest.approx(expected / 100)


def test_an_interval_is_as_wide_as_the_binomial_one():
    score = evaluate([["a", "b"]] * 100, ["a", "b"] * 50, EN)["exact_match"]
    assert score == pytest.approx((0.5, 0.402, 0.598), abs=0.015)


@pytest.mark.parametrize(("better", "significant"), [(0, False), (1, False), (10, True)])
def test_the_paired_test(better, significant):
    first, second = (["b"] * right + ["a"] * (100 - right) for right in (50, 50 + better))
    difference = compare([["a", "b"]] * 100, first, second, EN, ["exact_match"])["exact_match"]
    assert difference.value == pytest.approx(better / 100)
    assert (difference.p < 0.05) == significant
