import io
import re
import sqlite3
import zipfile
from contextlib import closing
from html import unescape

import pytest
from django.template import Context, Template
from django.utils import translation
from django.utils.html import strip_tags

from corrections.learning.progress import Progress
from corrections.templatetags.charts import Datum, round_ceiling
from tests.factories import accept_and_send, make_assignment, make_course, make_learner, make_revision, resubmit


def notes(response):
    """The guid, front and back of each note in a downloaded deck."""
    with closing(sqlite3.connect(":memory:")) as collection:
        collection.deserialize(zipfile.ZipFile(io.BytesIO(response.content)).read("collection.anki2"))
        return [(guid, *fields.split("\x1f")) for guid, fields in collection.execute("SELECT guid, flds FROM notes")]


def test_a_diary_counts_once_as_it_was_first_reviewed(course, learner):
    first = make_revision(course, "She [have→has] two [cat→cats].", learner)
    accept_and_send(first)
    accept_and_send(resubmit(first.diary, "She has two [cat→cats]."))
    accept_and_send(make_revision(course, "He [have→has] a very big dog at home.", learner))
    make_revision(course, "Not [review→reviewed] yet.", learner)
    accept_and_send(make_revision(course))
    progress = Progress(learner, course)
    assert progress.written == {"diaries": 3, "length": 15}
    assert [datum.value for datum in progress.rates] == [50, 12.5]
    assert progress.type_counts == [("VERB:SVA", 2), ("NOUN:NUM", 1)]
    assert [datum.value for datum in progress.bands] == [0, 0, 3]


def test_400_japanese_characters_count_as_400(teacher, visit):
    course = make_course(teacher, language="ja")
    learner = make_learner(course)
    accept_and_send(make_revision(course, "私[わ→は]学生ですね。" + "今日は雨でした。" * 49, learner))
    progress = visit(learner).see("progress").context["progress"]
    assert (progress.written["length"], progress.rates[0].value) == (400, 0.25)
    assert progress.rate_name == "Corrections per 100 characters"


def test_errors_kept_back_are_counted_only_for_the_teacher(course, learner):
    assignment = make_assignment(course, edit_cap=1, fold_overflow=False)
    accept_and_send(make_revision(course, learner=learner, assignment=assignment))
    assert [Progress(learner, course, for_teacher).errors.count() for for_teacher in (False, True)] == [1, 2]


def test_the_page_compares_then_with_now_and_gives_the_latest_example(me, course, learner):
    for marked in ["She [have→has] one."] * 3 + ["He [have→has] a very big dog."] * 3:
        revision = make_revision(course, marked, learner)
        accept_and_send(revision)
    me.see("diary", revision.diary_id)
    html = me.see("progress").text
    assert "From <b>33.3</b> in the first three diaries to <b>16.7</b>" in html
    assert "a very big dog" in html.partition("What to practise")[2]


def test_the_deck_has_a_card_for_each_corrected_sentence(me, course, learner, points):
    before = notes(me.see("anki_deck", course.pk))
    revision = make_revision(course, "It rained. She [have→has] two [cat→cats].", learner)
    accept_and_send(revision)
    assert notes(me.see("anki_deck", course.pk)) == before  # not until it is read
    me.see("diary", revision.diary_id)
    *old, (_, front, back) = notes(me.see("anki_deck", course.pk))
    assert old == before
    assert "Think of the subject." in old[0][2]
    assert strip_tags(front) == "She have two cat."
    assert re.findall("<ins>(.*?)</ins>", back) == ["has", "cats"]


def test_users_text_stays_text_on_a_card(me, course, learner):
    text = r"<img src=x> [sound:a] [latex]b[/latex] \(c\) {{d}} &amp;"
    revision = make_revision(course, "She [have→has] it.", learner, [{"comment": f"{text}\x1f"}])
    accept_and_send(revision)
    me.see("diary", revision.diary_id)
    [(_, _, back)] = notes(me.see("anki_deck", course.pk))
    assert text in unescape(strip_tags(back))
    assert not re.search(r"<img|\[sound|\[latex|\\\(|\{\{", back)


def test_sharing_is_off_until_the_learner_chooses_it(me, learner):
    assert "Share my sentences" in me.see("progress").text
    for choice, shares in [("yes", True), ("no", False)]:
        me.send("share_writing", share=choice)
        learner.refresh_from_db()
        assert learner.shares_writing == shares


@pytest.mark.parametrize(("value", "top"), [(0, 1), (1, 1), (1.2, 2), (12.5, 20), (41, 60), (100, 100)])
def test_an_axis_ends_on_a_round_number(value, top):
    assert round_ceiling(value) == top


def test_charts_are_drawn_to_scale_from_zero():
    template = Template("{% load charts %}{% bar_chart data 'Bars' %}{% trend_chart data 'Line' %}")
    with translation.override("en"):
        html = template.render(Context({"data": [Datum("<a>", 4), Datum("b", 1), Datum("c", 0)]}))
    assert re.findall('<rect width="(.*?)"', html) == ["100.0%", "25.0%", "0.0%"]
    assert re.findall('cy="(.*?)"', html) == ["0.0%", "75.0%", "100.0%"]
    assert "<a>" not in html
