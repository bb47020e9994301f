import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from corrections.learning.reading import Reading
from corrections.models import Diary, Job, Queue, Revision, Summary, Uptake, Worker
from corrections.reviewing.sending import take_back
from corrections.tasks.diaries import submit
from tests.factories import accept_and_send, make_assignment, make_learner, make_revision, resubmit


def sheet(response):
    return re.search(r'<div class="sheet"><p class="writing" lang="\w+">(.*?)</p>', response.text, re.S)[1]


@pytest.mark.parametrize(
    ("worker", "job", "words"),
    [
        (True, {}, "is being checked"),
        (False, {}, "is not running at the moment"),
        (True, {"failures": 1}, "is being tried again"),
        (True, {"state": Job.State.FAILED}, "Try the check again"),
        (False, {"state": Job.State.DONE}, "is with your teacher"),
    ],
)
def test_the_page_says_where_the_diary_is(me, course, learner, worker, job, words):
    revision = submit(Diary.objects.create(course=course, learner=learner), "I like tea.")
    Job.objects.update(**job)
    if worker:
        Worker.beat("one", [Queue.DIARIES])
    response = me.see("diary", revision.diary_id)
    assert words in response.text
    assert sheet(response) == "I like tea."


def test_a_failed_check_can_be_tried_again(me, course, learner):
    revision = submit(Diary.objects.create(course=course, learner=learner), "I like tea.")
    Job.objects.update(state=Job.State.FAILED)
    me.send("diary_retry", revision.diary_id)
    assert Job.objects.get().state == Job.State.QUEUED


def test_nothing_of_a_review_shows_before_it_is_sent(me, revision):
    revision.corrections.update(decision="accepted")
    revision.remarks.create(start=0, end=3, comment="Secret remark")
    Summary.objects.create(revision=revision, comment="Secret summary")
    pk = revision.diary_id
    pages = [me.see("diary", pk), me.see("diary", pk, view="clean"), me.see("write", "diary", pk), me.see("progress")]
    for page in pages:
        assert not re.search("Secret|brought|Think of", page.text)


def test_feedback_has_the_most_important_point_first_with_its_explanation_and_comment(me, revision):
    revision.remarks.create(start=0, end=3, kind="good")
    revision.remarks.create(start=16, end=18, kind="unclear")
    accept_and_send(revision, "Nice work.", "B+")
    html = me.see("diary", revision.diary_id).text
    listed = html[html.index("Most important first") :]
    order = ["tell what you mean", "<ins>brought", "<ins>has", "Think of the subject.", "agrees with", "Well written"]
    assert sorted(order, key=listed.index) == order
    assert "Nice work." in html
    assert "B+" in html


def test_only_what_the_teacher_sent_is_shown(me, course, learner):
    assignment = make_assignment(course, edit_cap=1, fold_overflow=False)
    each = [{}, {}, {"decision": "rejected"}, {"doubtful": True}]
    revision = make_revision(course, "[a→SENT] [b→KEPT] [c→WRONG] [d→UNSURE].", learner, each, assignment=assignment)
    accept_and_send(revision)
    assert sheet(me.see("diary", revision.diary_id, view="clean")) == "SENT b c d."
    assert not re.search("KEPT|WRONG|UNSURE", me.see("diary", revision.diary_id).text)


def test_points_over_the_cap_are_folded_and_left_out_of_the_marked_text(me, course, learner):
    revision = make_revision(course, learner=learner, assignment=make_assignment(course, edit_cap=1))
    accept_and_send(revision)
    response = me.see("diary", revision.diary_id)
    assert "cats" not in sheet(response)
    assert "<ins>cats</ins>" in response.text.partition('<details class="folded">')[2]


def test_the_text_has_three_views(me, revision, points):
    assert "<del>bought</del><ins>brought</ins>" in sheet(me.see("diary", revision.diary_id))
    assert sheet(me.see("diary", revision.diary_id, view="written")) == revision.text
    assert sheet(me.see("diary", revision.diary_id, view="clean")) == "She has a dog. We brought it along."


def test_feedback_is_unread_until_it_is_opened(me, revision):
    feedback = accept_and_send(revision)
    assert "has arrived" in me.see("diary_state", revision.diary_id, 1, seen="waiting").text
    assert 'aria-label="1 unread"' in me.see("diaries").text
    me.see("diary", revision.diary_id)
    feedback.refresh_from_db()
    assert feedback.read_at
    assert not re.search('unread"|New feedback', me.see("diaries").text)


def test_a_poll_with_no_news_redraws_nothing(me, revision):
    assert me.see("diary_state", revision.diary_id, 1, seen="waiting").status_code == 204


def test_feedback_taken_back_while_the_page_loads_is_not_shown(revision):
    accept_and_send(revision)
    reading = Reading(Revision.objects.get())
    assert take_back(revision)
    reading.open_feedback()
    assert (reading.state, reading.points) == ("waiting", [])


def test_a_new_version_says_what_was_fixed_and_the_old_feedback_stays(me, revision, points):
    resubmit(revision.diary, "She has a dog. We bought it along.")
    assert "You made 1 of the 2 corrections" in me.see("diary", revision.diary_id).text
    assert "<ins>brought</ins>" in me.see("diary", revision.diary_id, 1).text


def test_instant_feedback_is_only_confident_edits_and_labelled(me, course, learner):
    each = [{}, {"confidence": 0.6}, {"doubtful": True}]
    pk = make_revision(course, "[a→SURE] [b→MAYBE] [c→DOUBT].", learner, each).diary_id
    assert "SURE" not in me.see("diary", pk).text
    course.instant_feedback = True
    course.save()
    html = me.see("diary", pk).text
    assert re.findall("SURE|MAYBE|DOUBT", html) == ["SURE"]
    assert "Not reviewed by your teacher" in html
    course.hint_mode = True
    course.save()
    assert "SURE" not in me.see("diary", pk).text


def test_a_vote_can_be_repeated_and_taken_back(me, points):
    for _ in range(2):
        assert 'aria-pressed="true"' in me.htmx("point_vote", points[0].pk, helpful="yes").text
    assert Uptake.objects.get().helpful
    me.send("point_vote", points[0].pk, helpful="no")
    assert not Uptake.objects.get().helpful


def test_a_correction_that_was_not_sent_to_this_learner_does_not_exist(me, visit, course, learner, points):
    unsent = make_revision(course, learner=learner).corrections.first()
    classmate = visit(make_learner(course))
    for name in ["point_try", "point_vote", "point_ask"]:
        assert me.htmx(name, unsent.pk, helpful="yes", question="Why?").status_code == 404
        assert classmate.htmx(name, points[0].pk, helpful="yes", question="Why?").status_code == 404
    assert not Uptake.objects.exists()


def test_users_text_stays_text(me, visit, teacher, course, learner):
    tag = "<img src=x>"
    revision = make_revision(course, f"{tag} [a→{tag}] cat.", learner, [{"comment": tag}], title=tag)
    revision.remarks.create(start=0, end=11, comment=tag)
    accept_and_send(revision, tag, tag)
    pk = revision.diary_id
    pages = [me.see("diaries"), me.see("diary", pk), me.see("diary", pk, view="clean"), me.see("write", "diary", pk)]
    pages += [me.htmx("point_ask", revision.corrections.get().pk, question=tag), visit(teacher).see("questions")]
    for page in pages:
        assert tag not in page.text
        assert "&lt;img src=x&gt;" in page.text


def test_queries_do_not_grow_with_the_data(me, visit, teacher, course, learner):
    inbox = visit(teacher)

    def queries(size):
        for _ in range(size):
            marked = "She [have→has] it. " * size
            revision = make_revision(course, marked, learner, assignment=make_assignment(course))
            revision.remarks.create(start=0, end=3)
            accept_and_send(revision)
            learner.drafts.create(course=course, diary=revision.diary, assignment=revision.diary.assignment, text="a")
            make_assignment(course)
            for correction in revision.corrections.all():
                correction.questions.create(text="Why?")
                correction.questions.create(
                    text="How?", answer="So.", answered_by=teacher, answered_at="2027-01-01T00:00Z"
                )
        pk, counts = revision.diary_id, []
        own = [("diaries",), ("diary", pk), ("write", "diary", pk), ("progress",), ("anki_deck", course.pk)]
        for visitor, *page in [(inbox, "questions"), *((me, *page) for page in own)]:
            with CaptureQueriesContext(connection) as captured:
                assert visitor.see(*page).status_code == 200
            counts.append(len(captured))
        return counts

    assert queries(2) == queries(5)
