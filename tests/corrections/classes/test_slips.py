from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from corrections.models import OneTimeLink, Role, User
from tests.factories import make_course, make_learner, make_revision, make_teacher

PASSWORD = "persimmon lantern"


def slips(client, course):
    page = client.post(reverse("class_slips", args=[course.pk]))
    assert "no-store" in page["Cache-Control"]
    return {enrolment.learner: urlsplit(link).path for enrolment, link in page.context["slips"]}


def reset(client, course, learner):
    page = client.post(reverse("class_reset_link", args=[course.pk, learner.pk]))
    return urlsplit(page.context["slips"][0][1]).path if page.status_code == 200 else None


def opens(path):
    return Client().post(path, {"new_password1": PASSWORD, "new_password2": PASSWORD}).status_code == 302


def test_a_reset_link_works_once_and_signs_other_devices_out(client, course):
    learner, phone = make_learner(course, password="the old password"), Client()
    phone.force_login(learner)
    lost, link = reset(client, course, learner), reset(client, course, learner)
    assert Client().get(link).status_code == 200
    assert [opens(lost), opens(link), opens(link)] == [False, True, False]
    assert Client().login(username=learner.username, password=PASSWORD)
    assert phone.get(reverse("account")).status_code == 302


def test_slips_are_only_for_those_without_a_password(client, course):
    new = make_learner(course)
    make_learner(course, password="a chosen password")
    assert list(slips(client, course)) == [new]


def test_printed_slips_outlive_a_reload_until_one_is_used(client, course):
    learner = make_learner(course)
    printed, spare = slips(client, course)[learner], slips(client, course)[learner]
    assert [opens(printed), opens(spare)] == [True, False]


def test_a_slip_expires(client, course):
    link = reset(client, course, make_learner(course))
    OneTimeLink.objects.update(expires=timezone.now())
    assert not opens(link)


def join_another_class(learner):
    make_course().learners.add(learner)


def join_an_archived_class(learner):
    make_course(archived=True).learners.add(learner)


def have_a_diary_elsewhere(learner):
    make_revision(make_course(), learner=learner)


def become_a_teacher(learner):
    User.objects.filter(pk=learner.pk).update(role=Role.TEACHER)


def become_an_admin(learner):
    User.objects.filter(pk=learner.pk).update(role=Role.ADMIN)


@pytest.mark.parametrize(
    "change", [join_another_class, join_an_archived_class, have_a_diary_elsewhere, become_a_teacher, become_an_admin]
)
def test_no_link_old_or_new_opens_an_account_that_holds_more_than_my_classes(client, teacher, course, change):
    learner = make_learner(course)
    kept = slips(client, course)[learner]
    change(learner)
    code = kept.split("/")[-2]
    assert not any(map(opens, [kept, f"/link/{code}/", f"/link/{teacher.pk}:{code}/"]))
    assert (slips(client, course), reset(client, course, learner)) == ({}, None)
    assert "only an admin can reset" in client.get(reverse("class_learner", args=[course.pk, learner.pk])).text


def test_a_link_dies_when_its_teacher_leaves_and_cannot_borrow_a_colleague(client, teacher, course):
    colleague = make_teacher()
    course.teachers.add(colleague)
    link = reset(client, course, make_learner(course))
    course.teachers.remove(teacher)
    assert not opens(link)
    assert not opens(link.replace(f"/{teacher.pk}/", f"/{colleague.pk}/"))


def test_a_link_dies_when_its_teacher_is_deactivated(client, teacher, course):
    link = reset(client, course, make_learner(course))
    User.objects.filter(pk=teacher.pk).update(is_active=False)
    assert not opens(link)


def test_a_learner_in_two_of_my_classes_can_be_reset_even_with_a_colleague(client, teacher, course):
    learner, shared = make_learner(course), make_course()
    shared.teachers.add(teacher)
    make_revision(shared, learner=learner)
    shared.learners.add(learner)
    assert opens(reset(client, course, learner))
