import re

import pytest

from corrections.learning.hints import is_the_fix
from corrections.models import Uptake
from tests.factories import make_course, make_revision


@pytest.fixture
def course(teacher):
    return make_course(teacher, hint_mode=True)


@pytest.mark.parametrize(
    ("marked", "right", "wrong"),
    [
        ("She [have→has] a cat.", ["has", " Has ", "she has a", "ｈａｓ"], ["have", "", "ha", "She", "has had"]),
        ("I have two cat[→s].", ["cats", "two cats."], ["s", "cat"]),
        ("We went to [→the ]park.", ["the", "to the park"], ["a", "he", "park", ""]),
        ("We went [to →]home.", ["", "went home"], ["to", "home", "at"]),
        ("Then [i→I] left.", ["I"], ["i"]),
        ("I [dont→don't] know.", ["don’t"], ["dont"]),
        ("𠮷田です😀私[わ→は]学生です。", ["は", "私は学生です。"], ["わ", "が", "私"]),
    ],
)
def test_an_attempt_is_judged_by_the_marked_place(teacher, marked, right, wrong):
    course = make_course(teacher, language="en" if " " in marked else "ja")
    correction = make_revision(course, marked).corrections.get()
    assert [attempt for attempt in right + wrong if is_the_fix(correction, attempt)] == right


def test_no_page_gives_the_answer_away(me, course, revision, points):
    pk = revision.diary_id
    assert '<span class="hint">bought</span>' in me.see("diary", pk).text
    pages = [me.see("diary", pk), me.see("diary", pk, view="clean"), me.see("write", "diary", pk), me.see("progress")]
    for page in pages:
        assert not re.search("brought|Think of the subject|Anki deck", page.text)


def test_a_try_reveals_that_answer_alone(me, points):
    html = me.htmx("point_try", points[0].pk, attempt="has").text
    assert "You got it." in html
    assert "<ins>has</ins>" in html
    assert "Think of the subject." in html
    assert "brought" not in html


def test_only_the_first_try_counts(me, points):
    assert "answer is different" in me.htmx("point_try", points[0].pk, attempt="had").text
    me.htmx("point_try", points[0].pk, attempt="has")
    assert list(Uptake.objects.values_list("hint", "attempt")) == [("missed", "had")]


def test_all_answers_can_be_shown_without_losing_what_was_solved(me, revision, points):
    me.htmx("point_try", points[0].pk, attempt="has")
    me.send("diary_reveal", revision.diary_id, 1)
    assert 'class="hint"' not in me.see("diary", revision.diary_id).text
    assert [Uptake.objects.get(correction=point).hint for point in points] == ["solved", "skipped"]
