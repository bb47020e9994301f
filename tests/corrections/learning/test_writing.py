from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from corrections import limits
from corrections.models import LONGEST_DIARY, Diary, Draft, Job, Revision
from corrections.models.learning import LONGEST_DRAFT
from tests.factories import accept_and_send, make_assignment, make_course, make_learner


@pytest.fixture
def autosave(me, learner, course):
    def save(text, page="phone", seen="", place=("class", course.pk), writer=learner.username):
        return me.send("draft_save", *place, text=text, page=page, seen=seen, writer=writer)

    return save


def test_a_diary_is_stored_as_typed_and_queued(me, course, autosave):
    autosave("　私わ")
    response = me.send("write", "class", course.pk, title="日記", text="　私わ学生です。\r\n𠮷田です😀\r\n")
    revision = Revision.objects.get()
    assert response.url == reverse("diary", args=[revision.diary_id])
    assert (revision.diary.title, revision.text) == ("日記", "　私わ学生です。\n𠮷田です😀")
    assert revision.job.state == Job.State.QUEUED
    assert not Draft.objects.exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "is empty"), (" \u3000\u200b ", "is empty"), ("あ" * 20_001, "20,000 characters, and this has 20,001")],
    ids=["nothing", "blanks", "too long"],
)
def test_bad_text_is_refused_and_stays_in_the_box(me, course, text, message):
    html = me.send("write", "class", course.pk, title="Kept", text=text).text
    assert message in html
    assert f"\n{text}</textarea>" in html
    assert 'value="Kept"' in html
    assert not Diary.objects.exists()


def test_a_line_break_counts_as_one_character(me, course):
    me.send("write", "class", course.pk, text=("a" * 99 + "\r\n") * 199 + "a" * 100)
    assert len(Revision.objects.get().text) == LONGEST_DIARY


@pytest.mark.parametrize("kind", ["class", "assignment"])
def test_a_form_sent_twice_makes_one_diary(me, course, kind):
    pk = make_assignment(course).pk if kind == "assignment" else course.pk
    first, second = (me.send("write", kind, pk, text="I like tea.") for _ in range(2))
    assert first.url == second.url
    assert (Diary.objects.count(), Revision.objects.count(), Job.objects.count()) == (1, 1, 1)


def test_another_text_is_another_free_diary_but_the_same_assignment(me, course):
    assignment = make_assignment(course)
    for text in ["I like tea.", "I like rice."]:
        me.send("write", "class", course.pk, text=text)
        me.send("write", "assignment", assignment.pk, text=text)
    assert Diary.objects.filter(assignment=None).count() == 2
    assert assignment.diaries.get().revisions.count() == 2


def test_adding_a_full_stop_leaves_no_stale_or_doubled_sentence(me, course):
    me.send("write", "class", course.pk, text="It rained. We stayed in")
    diary = Diary.objects.get()
    me.send("write", "diary", diary.pk, text="It rained. We stayed in.")
    assert diary.revisions.last().sentence_texts == ["It rained.", "We stayed in."]
    assert me.see("diary", diary.pk).text.count("We stayed in") == 1


def test_reviewed_text_must_change_before_it_goes_again(me, revision):
    accept_and_send(revision)
    assert "Change it first" in me.send("write", "diary", revision.diary_id, text=revision.text).text
    assert Revision.objects.count() == 1


def test_the_editor_for_a_revision_holds_the_text_beside_the_feedback(me, revision):
    accept_and_send(revision)
    html = me.see("write", "diary", revision.diary_id).text
    assert f"{revision.text}</textarea>" in html
    assert "<ins>brought</ins>" in html


def test_a_class_archived_meanwhile_refuses_but_keeps_the_text(me, course):
    course.archived = True
    course.save()
    html = me.send("write", "class", course.pk, text="Too late.").text
    assert "archived" in html
    assert "Too late.</textarea>" in html
    assert not Diary.objects.exists()


def test_a_flood_is_refused_but_keeps_the_text(me, learner, course):
    for _ in range(limits.SUBMISSIONS.count):
        limits.SUBMISSIONS.record(learner.pk)
    html = me.send("write", "class", course.pk, text="One more.").text
    assert "Too many" in html
    assert "One more.</textarea>" in html


def test_write_asks_only_when_there_is_a_choice(me, course):
    assert me.see("diary_new").url == reverse("write", args=["class", course.pk])
    make_assignment(course, "My town")
    html = me.see("diary_new").text
    assert ">My town</a>" in html
    assert ">Free diary</a>" in html


def test_a_learner_with_no_class_is_told_to_join_one(db, visit):
    lost = visit(make_learner())
    assert all("Join a class" in lost.see(name).text for name in ["diaries", "diary_new", "progress"])


def test_the_next_deadline_comes_first_and_submitted_work_leaves_the_list(me, course):
    for title, days in [("missed", -1), ("later", 5), ("sooner", 2), ("done", 1)]:
        assignment = make_assignment(course, title, deadline=timezone.now() + timedelta(days=days))
    me.send("write", "assignment", assignment.pk, text="Done.")
    assert [str(each.assignment) for each, _ in me.see("diaries").context["to_do"]] == ["sooner", "later", "missed"]


def test_a_deadline_is_shown_in_the_time_zone_of_the_class(teacher, visit):
    course = make_course(teacher, time_zone="Asia/Tokyo")
    assignment = make_assignment(course, deadline=datetime(2020, 5, 1, 15, 30, tzinfo=UTC))
    assert "Was due May 2, 00:30 JST" in visit(make_learner(course)).see("write", "assignment", assignment.pk).text


def test_each_place_has_its_own_draft(me, course, autosave):
    assignment = make_assignment(course)
    autosave("Free text")
    autosave("Set text", place=("assignment", assignment.pk))
    assert "Free text</textarea>" in me.see("write", "class", course.pk).text
    assert "Set text</textarea>" in me.see("write", "assignment", assignment.pk).text


def test_a_draft_outlives_its_assignment(me, course, autosave):
    assignment = make_assignment(course)
    autosave("Set text", place=("assignment", assignment.pk))
    autosave("Free text")
    assignment.delete()
    me.send("write", "class", course.pk, text="Free text")
    assert "Set text</textarea>" in me.see("write", "class", course.pk).text


def test_a_device_cannot_overwrite_a_draft_that_it_has_not_seen(autosave):
    autosave("From the phone")
    refused = autosave("From the laptop", page="laptop")
    assert (refused.status_code, refused.json()["text"]) == (409, "From the phone")
    assert Draft.objects.get().text == "From the phone"
    autosave("From the laptop", page="laptop", seen=refused.json()["seen"])
    assert Draft.objects.get().text == "From the laptop"


def test_a_page_that_missed_an_answer_is_not_in_conflict_with_itself(autosave):
    autosave("One")
    assert autosave("One two").status_code == 200


def test_a_draft_may_be_over_the_limit_but_not_without_one(autosave):
    assert autosave("a" * (LONGEST_DIARY + 1)).status_code == 200
    assert autosave("a" * (LONGEST_DRAFT + 1)).status_code == 400
    assert len(Draft.objects.get().text) == LONGEST_DIARY + 1


def test_an_editor_left_open_does_not_save_into_a_classmates_account(autosave):
    assert autosave("Private", writer="someone-else").status_code == 403
    assert not Draft.objects.exists()


def test_an_emptied_or_discarded_draft_is_gone(me, course, autosave):
    autosave("Oops")
    autosave(" ")
    assert not Draft.objects.exists()
    autosave("Oops")
    me.send("draft_discard", "class", course.pk)
    assert not Draft.objects.exists()


def test_a_diary_can_be_deleted_until_it_has_feedback(me, course, revision):
    me.send("write", "class", course.pk, text="By mistake.")
    accept_and_send(revision)
    me.send("write", "diary", revision.diary_id, text="Revised.")
    for diary in Diary.objects.all():
        me.send("diary_withdraw", diary.pk)
    assert list(Diary.objects.all()) == [revision.diary]
