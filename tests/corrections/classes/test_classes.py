import pytest
from django.test import Client
from django.urls import reverse

from corrections.models import Course, Draft, User
from tests.factories import make_assignment, make_course, make_learner, make_revision, make_teacher

SETTINGS = {"name": "Writing 1", "language": "en", "time_zone": "Asia/Tokyo"}


def post(client, view, *args, **data):
    return client.post(reverse(view, args=args), data, follow=True)


def can_join(code):
    return "No class has this code" not in Client().get(reverse("join"), {"code": code}).text


def test_a_teacher_makes_a_class_and_sees_its_join_code(client, teacher):
    page = post(client, "class_new", name="作文 2", language="ja", time_zone="Asia/Tokyo")
    course = teacher.courses_taught.get()
    assert (course.name, course.language, course.time_zone) == ("作文 2", "ja", "Asia/Tokyo")
    assert course.join_code in page.text
    assert can_join(course.join_code)
    assert not any([course.hint_mode, course.instant_feedback, course.api_allowed])


@pytest.mark.parametrize("wrong", [{"name": " "}, {"name": "x" * 101}, {"language": "xx"}, {"time_zone": "Mars/Base"}])
def test_a_wrong_field_is_named_and_makes_no_class(client, teacher, wrong):
    assert list(post(client, "class_new", **SETTINGS | wrong).context["form"].errors) == list(wrong)
    assert not Course.objects.exists()


def test_the_list_has_only_my_classes_with_what_waits(client, teacher, course):
    make_revision(course)
    make_learner(course)
    old = make_course(teacher, archived=True)
    make_revision(make_course(name="Somebody else’s"))
    page = client.get(reverse("classes"))
    assert (page.context["current"], page.context["archived"]) == ([(course, 1)], [old])
    assert "2 learners" in page.text


def test_a_new_join_code_ends_the_old_one_and_keeps_the_learners(client, course):
    learner, old = make_learner(course), course.join_code
    post(client, "class_new_code", course.pk)
    course.refresh_from_db()
    assert (can_join(old), can_join(course.join_code)) == (False, True)
    assert course.learners.get() == learner


def test_settings_turn_on_and_off(client, course):
    switches = ["hint_mode", "instant_feedback", "api_allowed"]
    post(client, "class_settings", course.pk, **SETTINGS | dict.fromkeys(switches, "on") | {"time_zone": "UTC"})
    assert Course.objects.values_list(*switches, "time_zone").get() == (True, True, True, "UTC")
    post(client, "class_settings", course.pk, **SETTINGS, hint_mode="on")
    assert Course.objects.values_list(*switches).get() == (True, False, False)


def test_the_language_can_change_only_until_the_first_diary(client, course):
    make_assignment(course, focus_types=["NOUN:NUM"])
    post(client, "class_settings", course.pk, **SETTINGS | {"language": "ja"})
    course.refresh_from_db()
    assert (course.language, course.assignments.get().focus_types) == ("ja", [])
    make_revision(course, "私[わ→は]学生です。")
    post(client, "class_settings", course.pk, **SETTINGS | {"name": "Renamed"})
    assert Course.objects.values_list("name", "language").get() == ("Renamed", "ja")


def test_archiving_closes_a_class_until_it_is_reopened(client, course):
    revision = make_revision(course)
    assert "This class is archived" in post(client, "class_archive", course.pk).text
    assert not can_join(course.join_code)
    assert client.get(reverse("review", args=[revision.pk])).status_code == 200
    assert "Review 1 diary" in post(client, "class_reopen", course.pk).text
    assert can_join(course.join_code)


def test_a_colleague_is_added_and_the_last_teacher_cannot_leave(client, teacher, course):
    colleague = make_teacher()
    assert "A class needs a teacher" in post(client, "class_remove_teacher", course.pk, teacher.pk).text
    post(client, "class_add_teacher", course.pk, teacher=colleague.pk)
    assert post(client, "class_remove_teacher", course.pk, teacher.pk).request["PATH_INFO"] == reverse("classes")
    assert course.teachers.get() == colleague


def test_only_an_active_teacher_can_be_added(client, teacher, course):
    for user in [make_learner(course), make_teacher(is_active=False)]:
        assert "Choose a teacher" in post(client, "class_add_teacher", course.pk, teacher=user.pk).text
    assert course.teachers.get() == teacher


def test_a_class_can_be_deleted_only_while_nobody_has_written(client, teacher, course):
    drafted = make_course(teacher)
    Draft.objects.create(course=drafted, learner=make_learner(drafted), text="Today")
    written = make_revision(make_course(teacher)).diary.course
    unused, used = make_learner(course), make_learner(course, password="a long password")
    for each in [course, drafted, written]:
        post(client, "class_delete", each.pk)
    assert set(Course.objects.all()) == {drafted, written}
    assert list(User.objects.filter(pk__in=[unused.pk, used.pk])) == [used]


def test_a_removed_learner_keeps_account_and_diaries(client, course):
    learner = make_revision(course).diary.learner
    post(client, "class_remove_learner", course.pk, learner.pk)
    assert not course.learners.exists()
    assert course.diaries.get().learner == learner


def test_a_student_id_can_be_given_once_in_a_class(client, course):
    first, second = make_learner(course), make_learner(course)
    post(client, "class_learner", course.pk, first.pk, student_id="00123")
    assert "Another learner" in post(client, "class_learner", course.pk, second.pk, student_id="00123").text
    assert [enrolment.student_id for enrolment in course.roll()] == ["", "00123"]


@pytest.mark.parametrize(("host", "warned"), [("127.0.0.1:8000", True), ("testserver", False)])
def test_an_address_that_phones_cannot_reach_is_pointed_out(client, course, host, warned):
    page = client.get(reverse("class_code", args=[course.pk]), headers={"host": host})
    assert f"http://{host}/join/?code={course.join_code}" in page.text
    assert ("only on this computer" in page.text) == warned


@pytest.mark.parametrize(("interface", "name"), [("en", "Hawaiian"), ("ja", "ハワイ語")])
def test_any_language_can_be_taught_and_is_named_in_the_readers(client, teacher, interface, name):
    post(client, "class_new", **SETTINGS | {"language": "haw"})
    for address in [reverse("classes"), reverse("class_detail", args=[teacher.courses_taught.get().pk])]:
        assert name in client.get(address, headers={"accept-language": interface}).text
