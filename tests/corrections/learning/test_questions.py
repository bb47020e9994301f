import pytest

from corrections.models import Question
from tests.factories import make_teacher


@pytest.fixture
def question(me, points):
    me.htmx("point_ask", points[0].pk, question="Why not have?")
    return Question.objects.get()


def test_a_question_reaches_the_teacher_and_the_answer_comes_back_unread(me, visit, teacher, revision, question):
    desk = visit(teacher)
    inbox = desk.see("questions").text
    assert all(words in inbox for words in ["Why not have?", "<ins>has</ins>", 'aria-label="1 unanswered"'])
    desk.htmx("question_answer", question.pk, answer="She is one person.", version=0)
    assert "No questions are waiting" in desk.see("questions").text
    assert "She is one person." in desk.see("questions", answered="").text

    assert "New answer" in me.see("diaries").text
    html = me.see("diary", revision.diary_id).text
    assert "She is one person." in html
    assert "New answer" in html
    assert "New answer" not in me.see("diaries").text


def test_a_question_sent_twice_is_asked_once(me, points, question):
    me.htmx("point_ask", points[0].pk, question="Why not have?")
    assert Question.objects.count() == 1


@pytest.mark.parametrize(("text", "message"), [(" ", "Write your question first"), ("a" * 1001, "at most 1000")])
def test_a_bad_question_is_refused_and_stays_in_the_box(me, points, text, message):
    html = me.htmx("point_ask", points[0].pk, question=text).text
    assert message in html
    assert f"{text}</textarea>" in html
    assert not Question.objects.exists()


def test_an_archived_class_takes_no_questions(me, course, revision, points):
    course.archived = True
    course.save()
    assert "Ask a question" not in me.see("diary", revision.diary_id).text
    assert me.htmx("point_ask", points[0].pk, question="Why?").status_code == 404


def test_two_teachers_never_silently_overwrite_each_other(visit, teacher, course, question):
    colleague = make_teacher()
    course.teachers.add(colleague)
    visit(teacher).htmx("question_answer", question.pk, answer="First.", version=0)
    html = visit(colleague).htmx("question_answer", question.pk, answer="Second.", version=0).text
    assert all(words in html for words in ["First.", "Second.</textarea>", "answered while you wrote"])
    assert Question.objects.get().answer == "First."
    visit(colleague).htmx("question_answer", question.pk, answer="Second.", version=1)
    assert Question.objects.get().answer == "Second."


def test_only_the_teachers_of_the_class_see_or_answer(me, visit, question):
    outsider = visit(make_teacher())
    assert "Why not have?" not in outsider.see("questions").text
    for visitor in [outsider, me]:
        assert visitor.htmx("question_answer", question.pk, answer="No.", version=0).status_code == 404
