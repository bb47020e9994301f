"""What holds for every page of a class."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from corrections.urls.classes import of_a_class
from tests.factories import (
    accept_and_send,
    make_assignment,
    make_course,
    make_learner,
    make_revision,
    make_teacher,
    resubmit,
)

MARKUP = '<img src="x">'


def addresses(course, **inner):
    """Of every view of a class, or of those that name one of `inner`."""
    known = {
        "teacher_pk": course.teachers.first().pk,
        "learner_pk": course.learners.first().pk,
        "assignment_pk": course.assignments.first().pk,
    } | inner
    return [
        reverse(view.name, args=[course.pk, *(known[name] for name in view.pattern.converters)])
        for view in of_a_class
        if not inner or inner.keys() & view.pattern.converters.keys()
    ]


def run_a_week(course, learners, name="Name"):
    assignment = make_assignment(course, name, prompt=name)
    for _ in range(learners):
        make_learner(course, name=name, student_id=name)
    for learner in course.learners.all():
        text = f"She [have→has] two [cat→cats] {name}."
        revision = make_revision(course, text, learner=learner, assignment=assignment, title=name)
        accept_and_send(revision, mark=name[:12])
        resubmit(revision.diary, "She has two cats.")
    make_learner(course, name=name)


def read(client, address):
    response = client.get(address)
    return b"".join(response) if response.status_code == 200 else b""


def test_an_id_from_another_class_is_not_found_in_mine(client, course):
    run_a_week(course, 1)
    other = make_course()
    foreign = {
        "teacher_pk": other.teachers.get().pk,
        "learner_pk": make_learner(other).pk,
        "assignment_pk": make_assignment(other).pk,
    }
    for address in addresses(course, **foreign):
        assert {client.get(address).status_code, client.post(address).status_code} - {405} == {404}, address


def test_queries_do_not_grow_with_the_class(client, teacher, course):
    def queries():
        counts = []
        for address in [reverse("classes"), *addresses(course)]:
            with CaptureQueriesContext(connection) as captured:
                read(client, address)
            counts.append(len(captured))
        return counts

    run_a_week(course, 1)
    few = queries()
    run_a_week(course, 4)
    run_a_week(make_course(teacher), 1)
    course.teachers.add(make_teacher())
    assert queries() == few


def test_users_text_stays_text(client, teacher):
    course = make_course(teacher, MARKUP)
    course.teachers.add(make_teacher(name=MARKUP))
    run_a_week(course, 1, MARKUP)
    pages = [read(client, address) for address in [reverse("classes"), *addresses(course)] if address.endswith("/")]
    pages = [*filter(None, pages), client.post(reverse("class_slips", args=[course.pk])).content]
    assert len(pages) == 13
    for page in pages:
        assert b"&lt;img" in page
        assert MARKUP.encode() not in page
