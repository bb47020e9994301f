from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from edits.align import align
from edits.edit import Edit, apply_edits
from edits.errors import InputError
from edits.languages import get_language

PIECES = [
    "a",
    "the",
    "cat",
    "cats",
    "green",
    " ",
    " ",
    "  ",
    ",",
    "は",
    "が",
    "で",
    "した",
    "学生",
    "😀",
    "𠮷",
    "e\u0301",
    "\n",
]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def changes(source, target, code):
    return [(edit.original(source), edit.replacement) for edit in align(source, target, get_language(code))]


@given(texts, texts, st.sampled_from(["ja", "en", "zh"]))
def test_edits_rebuild_the_target_and_never_overlap(source, target, code):
    edits = align(source, target, get_language(code))
    assert apply_edits(source, edits) == target
    assert not any(first.overlaps(second) for first, second in combinations(edits, 2))
    assert all(edit.original(source) != edit.replacement for edit in edits)


def test_offsets_are_code_points():
    assert align("𠮷田です😀私わ学生です。", "𠮷田です😀私は学生です。", get_language("ja")) == [Edit(6, 7, "は")]


@pytest.mark.parametrize(
    ("code", "source", "target", "expected"),
    [
        ("en", "I bought it", "I brought it", [("bought", "brought")]),
        ("en", "At teh the start", "In The start", [("At", "In"), ("teh", "The"), ("the ", "")]),
        ("en", "the childs plays", "the children play", [("childs", "children"), ("plays", "play")]),
        ("en", "her eyes green shone", "her green eyes shone", [("eyes green", "green eyes")]),
        ("en", "I can not go to shop", "I cannot go to a shop", [("can not", "cannot"), ("", "a ")]),
        ("en", "I enjoy to talk", "I enjoy talking", [("to talk", "talking")]),
        ("en", "It is more easy", "It is easier", [("more easy", "easier")]),
        ("en", "Weather was bad", "The weather was bad", [("Weather", "The weather")]),
        ("en", "I want buy cars", "I want to buy a car", [("", "to "), ("", "a "), ("cars", "car")]),
        ("ja", "海は青いでした。", "海は青かったです。", [("いでした", "かったです")]),
        ("ja", "私わパンお食べる", "私はパンを食べる", [("わ", "は"), ("お", "を")]),
        ("ja", "か\u3099く", "かく", [("か\u3099", "か")]),
    ],
)
def test_each_edit_is_one_whole_correction(code, source, target, expected):
    assert changes(source, target, code) == expected


def test_overlapping_edits_are_refused():
    with pytest.raises(ValueError, match="overlaps"):
        apply_edits("abcd", [Edit(0, 2, "x"), Edit(1, 3, "y")])


def test_length_is_in_characters_for_japanese_and_words_for_english():
    assert get_language("ja").length("あ" * 400) == 400
    assert get_language("en").length("It's a dog - really!") == 4


def test_an_unknown_language_is_named():
    with pytest.raises(InputError, match="'xx'"):
        get_language("xx")
