import csv
import io
import json
from datetime import timedelta

import openpyxl
import pytest
from django.urls import reverse
from django.utils import timezone

from corrections.models import Remark
from edits.languages import get_language
from edits.m2 import read_m2
from tests.factories import accept_and_send, make_assignment, make_course, make_learner, make_revision, resubmit


def download(client, view, course):
    response = client.get(reverse(view, args=[course.pk]))
    assert response["Content-Disposition"].startswith("attachment")
    return b"".join(response)


def csv_rows(client, course):
    data = download(client, "gradebook_csv", course)
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def sheet(client, course):
    return openpyxl.load_workbook(io.BytesIO(download(client, "gradebook_xlsx", course))).active


def test_the_gradebook_has_a_row_for_each_learner_in_both_formats(client, course):
    first = make_assignment(course, "Week 1", deadline=timezone.now() - timedelta(days=1))
    second, third = make_assignment(course, "Week 2"), make_assignment(course, "Week 3")
    make_learner(course, "00124", name="Sam", username="sam")
    learner = make_learner(course, "00123", name="髙橋", username="hana")
    accept_and_send(make_revision(course, learner=learner, assignment=first), mark="8/10")
    accept_and_send(revised := make_revision(course, learner=learner, assignment=second), mark="7.5")
    resubmit(revised.diary, "She has two cats and a dog.")
    make_revision(course, learner=learner, assignment=third)
    make_revision(course, learner=learner)

    headings, *rows = sheet(client, course).values
    assert headings[3:] == ("Assignments submitted", "Late", "Free diaries", "Words", "Week 1", "Week 2", "Week 3")
    assert rows == [
        ("00123", "髙橋", "hana", 3, 1, 1, 16, "8/10", 7.5, "Submitted"),
        ("00124", "Sam", "sam", 0, 0, 0, 0, None, None, None),
    ]
    assert csv_rows(client, course)[1:] == [["" if value is None else str(value) for value in row] for row in rows]


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "@SUM(1)", "\t=1+1", "＝1+1"])
def test_text_never_becomes_a_formula(client, course, text):
    learner = make_learner(course, text, name=text)
    accept_and_send(make_revision(course, learner=learner, assignment=make_assignment(course, text)), mark=text)
    cells = [cell for row in sheet(client, course) for cell in row if cell.value == text]
    assert [cell.data_type for cell in cells] == ["s"] * 4
    assert [cell for row in csv_rows(client, course) for cell in row if text in cell] == [f"'{text}"] * 4


def test_odd_characters_break_neither_the_workbook_nor_the_file_name(client, teacher):
    course = make_course(teacher, '作文/2 "A"\r\nX: y')
    make_learner(course, name="Jane\x0b\uffff Doe")
    assert sheet(client, course)["B2"].value == "Jane Doe"
    assert "%E4%BD%9C%E6%96%872-a-x-y" in client.get(reverse("gradebook_csv", args=[course.pk]))["Content-Disposition"]


def test_json_lines_hold_every_edit_with_offsets_in_code_points(client, teacher):
    course = make_course(teacher, language="ja")
    fields = [{"comment": "助詞\u2028です", "scored_band": 0, "teacher_band": 2}, {"decision": "rejected"}]
    accept_and_send(make_revision(course, "𠮷田です😀私[わ→は]学生[です→だ]。", each=fields), mark="◎")
    make_revision(course, "雨でした。")
    make_revision(make_course())
    sent, waiting = map(json.loads, download(client, "annotations_jsonl", course).decode().splitlines())
    edit, rejected = sent["edits"]
    assert (edit["start"], sent["text"][edit["start"] : edit["end"]], edit["replacement"]) == (6, "わ", "は")
    expected = {"comment": "助詞\u2028です", "band": 2, "confidence": 0.9, "decision": "accepted"}
    assert {name: edit[name] for name in expected} == expected
    assert edit["type"].startswith("R:")
    assert (rejected["decision"], sent["feedback"]["mark"]) == ("rejected", "◎")
    assert (waiting["stage"], waiting["edits"], waiting["feedback"]) == ("waiting", [], None)


@pytest.fixture
def m2_rows(client, tmp_path):
    def export(course):
        (tmp_path / "class.m2").write_bytes(download(client, "annotations_m2", course))
        return read_m2(tmp_path / "class.m2", get_language(course.language))

    return export


def test_m2_reads_back_as_the_teacher_corrected_it(course, m2_rows):
    text = "She [have→has] a cat. It is [black→white]. I was tired[. Because→ because] I ran."
    accept_and_send(make_revision(course, text, each=[{}, {"decision": "rejected"}]))
    make_revision(course, "Nobody [have→has] reviewed this.", each=[{"decision": "accepted"}])
    assert m2_rows(course) == [
        ["She have a cat .", "She has a cat ."],
        ["It is black .", "It is black ."],
        ["I was tired . Because I ran .", "I was tired because I ran ."],
    ]


def test_m2_covers_exactly_the_character(teacher, m2_rows):
    course = make_course(teacher, language="ja")
    accept_and_send(make_revision(course, "雨。𠮷田です😀私[わ→は]学生です。"))
    assert m2_rows(course)[1] == ["𠮷田です😀私わ学生です。", "𠮷田です😀私は学生です。"]


def test_m2_leaves_out_unsettled_sentences_and_repeats(course, m2_rows):
    revision = make_revision(course, "Blue is run. It was fun. She [have→has] a cat.")
    revision.remarks.create(start=0, end=12, kind=Remark.Kind.UNCLEAR)
    accept_and_send(revision)
    revision.corrections.update(decision="pending", delivery="")
    accept_and_send(resubmit(revision.diary, "It was fun. She has a cat."))
    assert [source for source, _ in m2_rows(course)] == ["It was fun .", "She has a cat ."]
