from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from corrections.models import Assignment, Revision
from tests.factories import accept_and_send, make_assignment, make_course, make_learner, make_revision, resubmit


def set_assignment(client, course, **fields):
    return client.post(reverse("assignment_new", args=[course.pk]), {"title": "My weekend", **fields}, follow=True)


def test_an_assignment_keeps_its_terms(client, course):
    terms = {"prompt": "Where?", "min_length": 50, "max_length": 80, "focus_types": ["VERB:TENSE"], "edit_cap": 5}
    page = set_assignment(client, course, **terms)
    assert Assignment.objects.values(*terms).get() == terms
    assert "50–80" in page.text
    assert "No deadline" in page.text


def test_the_deadline_is_typed_and_shown_in_the_class_time_zone(client, course):
    assert "May 7, 2027, 08:30" in set_assignment(client, course, due_date="2027-05-07", due_time="08:30").text
    assignment = course.assignments.get()
    assert assignment.deadline == datetime(2027, 5, 6, 23, 30, tzinfo=UTC)
    form = client.get(reverse("assignment_edit", args=[course.pk, assignment.pk])).text
    assert 'value="2027-05-07"' in form
    assert 'value="08:30"' in form


def test_a_day_alone_means_its_end(client, course):
    assert "May 7, 2027, 23:59" in set_assignment(client, course, due_date="2027-05-07").text


def test_japanese_is_measured_in_characters(client, teacher):
    course = make_course(teacher, language="ja")
    assert "Fewest characters" in client.get(reverse("assignment_new", args=[course.pk])).text
    set_assignment(client, course, min_length=400, max_length=400)
    assignment = course.assignments.get()
    make_revision(course, "あ" * 400, assignment=assignment)
    page = client.get(reverse("assignment", args=[course.pk, assignment.pk]))
    assert page.context["submitted"][0][1].length == 400
    assert "than asked" not in page.text


@pytest.mark.parametrize(
    ("fields", "wrong"),
    [
        ({"min_length": 80, "max_length": 50}, "max_length"),
        ({"min_length": 10**12}, "min_length"),
        ({"edit_cap": 0}, "edit_cap"),
        ({"focus_types": ["PARTICLE"]}, "focus_types"),
        ({"due_date": "9999-12-31"}, "due_date"),
        ({"due_date": "2027-03-14", "due_time": "02:30"}, "due_time"),
    ],
)
def test_a_wrong_field_is_named_and_the_prompt_is_kept(client, teacher, fields, wrong):
    page = set_assignment(client, make_course(teacher, time_zone="America/New_York"), prompt="A long prompt", **fields)
    assert list(page.context["form"].errors) == [wrong]
    assert "A long prompt" in page.text
    assert not Assignment.objects.exists()


def test_who_has_not_submitted_and_who_was_late(client, course):
    assignment = make_assignment(course, deadline=timezone.now() - timedelta(hours=1))
    punctual = make_revision(course, assignment=assignment)
    Revision.objects.update(submitted_at=timezone.now() - timedelta(days=1))
    accept_and_send(punctual, mark="B+")
    revised = resubmit(punctual.diary, "She has two cats.")
    late = make_revision(course, assignment=assignment)
    absent = make_revision(course).diary.learner
    make_revision(course, learner=make_learner(), assignment=assignment)  # who has since left the class

    page = client.get(reverse("assignment", args=[course.pk, assignment.pk]))
    assert [row["learner"] for row in page.context["missing"]] == [absent.pk]
    standings = [(work.revision_pk, work.late, work.mark) for _, work in page.context["submitted"]]
    assert standings == [(revised.pk, False, "B+"), (late.pk, True, "")]
    assert "2 of 3 submitted" in client.get(reverse("class_detail", args=[course.pk])).text


def test_deleting_an_assignment_keeps_its_diaries_under_its_title(client, course):
    assignment = make_assignment(course, "My town")
    make_revision(course, assignment=assignment)
    client.post(reverse("assignment_delete", args=[course.pk, assignment.pk]))
    assert course.diaries.values_list("assignment", "title").get() == (None, "My town")
