"""A teacher running a class, in Chromium."""

import re

import openpyxl
import pytest
from django.urls import reverse
from playwright.sync_api import expect

from corrections.models import User
from tests.factories import accept_and_send, make_assignment, make_course, make_learner, make_revision, make_teacher

PHONE = {"width": 360, "height": 740}
PASSWORD = "persimmon lantern"


@pytest.fixture
def teacher(site):
    return make_teacher()


def click(page, role, name):
    page.get_by_role(role, name=name, exact=True).click()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def choose_password(phone, link):
    phone.goto(link)
    for field in phone.locator("[type=password]").all():
        field.fill(PASSWORD)
    click(phone, "button", "Save and sign in")
    expect(phone).to_have_url(re.compile(reverse("diaries")))


def test_from_a_new_class_and_an_excel_roster_to_a_learner_signed_in(teacher, open_page, check_accessibility):
    page = open_page(teacher, reverse("classes"), timezone_id="Asia/Tokyo")
    check_accessibility(page)
    click(page, "link", "New class")
    page.get_by_label("Class name").fill("英作文 2")
    page.get_by_label("Language that").select_option("en")
    click(page, "button", "Make the class")
    course = teacher.courses_taught.get()
    expect(page.locator("#join-code")).to_have_text(course.join_code)
    assert course.time_zone == "Asia/Tokyo"
    check_accessibility(page)

    click(page, "link", "Import a roster")
    roster = "2年A組,\r\n学籍番号,氏名\r\n00123,髙橋 花子\r\n00124,山田 太郎\r\n00125,見本\r\n".encode("cp932")
    page.get_by_label("Roster file").set_input_files({"name": "名簿.csv", "mimeType": "text/csv", "buffer": roster})
    click(page, "button", "Preview")
    page.get_by_label("見本").uncheck()
    check_accessibility(page)
    assert User.objects.count() == 1
    click(page, "button", "Add the ticked learners")
    click(page, "button", "Make sign-in slips")
    check_accessibility(page)
    page.emulate_media(media="print")
    expect(page.locator(".slip h2")).to_have_text(["髙橋 花子", "山田 太郎"])
    expect(page.locator(".slip svg").first).to_be_visible()
    expect(page.get_by_role("heading", name="Sign-in slips")).to_be_hidden()

    phone = open_page(viewport=PHONE)
    choose_password(phone, page.locator(".slip .code").first.inner_text())
    assert User.objects.get(username="00123").check_password(PASSWORD)


def test_a_week_from_the_assignment_to_the_gradebook(teacher, open_page, tmp_path):
    course = make_course(teacher, time_zone="Asia/Tokyo")
    writer, absent = make_learner(course, "00123", name="髙橋 花子"), make_learner(course, "00124", name="Jane Doe")
    page = open_page(teacher, reverse("class_detail", args=[course.pk]), timezone_id="America/Lima")
    click(page, "link", "New assignment")
    page.get_by_label("Title").fill("My pets")
    page.get_by_label("Deadline").fill("2099-05-08")
    page.get_by_label("Fewest words").fill("50")
    page.locator("summary").press("Enter")
    page.locator("[value='NOUN:NUM']").check()
    page.get_by_label("Most edits to send").fill("1")
    page.get_by_label("Most edits to send").press("Enter")
    expect(page.get_by_text("May 8, 2099, 23:59 (Asia/Tokyo)")).to_be_visible()

    revision = make_revision(course, learner=writer, assignment=course.assignments.get())
    accept_and_send(revision, mark="8/10")
    assert revision.corrections.get(delivery="shown").replacement == "cats"
    page.reload()
    expect(page.locator("#missing a")).to_have_text([absent.name])
    expect(page.get_by_role("row", name=writer.name)).to_contain_text("Shorter than asked")

    click(page, "link", "Commonest errors")
    expect(page.locator(".examples ins")).to_have_text(["cats", "has"])
    click(page, "link", "Hide the answers")
    expect(page.locator(".examples .hint")).to_have_text(["cat", "have"])

    click(page, "link", "Export")
    with page.expect_download() as download:
        click(page, "link", "Excel (.xlsx)")
    download.value.save_as(tmp_path / "gradebook.xlsx")
    row = list(openpyxl.load_workbook(tmp_path / "gradebook.xlsx").active.values)[1]
    assert (*row[:2], row[-1]) == ("00123", "髙橋 花子", "8/10")


def test_a_colleague_is_added_and_resets_a_password(teacher, open_page):
    course, colleague = make_course(teacher), make_teacher()
    learner = make_learner(course, name="Jane Doe", password="a forgotten password")
    page = open_page(teacher, reverse("class_settings", args=[course.pk]))
    page.get_by_label("Add a teacher").select_option(str(colleague.pk))
    click(page, "button", "Add")
    expect(page.get_by_role("status")).to_contain_text("now teaches")

    page = open_page(colleague, reverse("classes"))
    for name in [course.name, "Learners", learner.name]:
        click(page, "link", name)
    click(page, "button", "Make a password link")
    choose_password(open_page(viewport=PHONE), page.locator(".slip .code").inner_text())

    page.goto(reverse("class_detail", args=[course.pk]))
    page.once("dialog", lambda dialog: dialog.accept())
    click(page, "button", "Change the code")
    expect(page.locator("#join-code")).not_to_have_text(course.join_code)


def test_every_page_is_accessible_and_fits_a_phone(teacher, open_page, check_accessibility):
    course = make_course(teacher, "x" * 100, "ja")
    course.teachers.add(make_teacher(name="z" * 150))
    make_teacher()
    assignment = make_assignment(course, "y" * 200, prompt="週末", focus_types=["PARTICLE"], min_length=100)
    learner = make_learner(course, "00123", name="w" * 150)
    make_learner(course)
    accept_and_send(make_revision(course, "私[わ→は]学生です。", learner=learner, assignment=assignment), mark="◎")
    of_class = ["class_detail", "class_code", "class_learners", "class_errors", "class_exports", "class_settings"]
    paths = [
        *[reverse(name) for name in ["classes", "class_new"]],
        *[reverse(name, args=[course.pk]) for name in [*of_class, "roster_upload"]],
        *[reverse(name, args=[course.pk, assignment.pk]) for name in ["assignment", "assignment_edit"]],
        reverse("class_learner", args=[course.pk, learner.pk]),
    ]
    page = open_page(teacher, viewport=PHONE)
    for path in paths:
        page.goto(path)
        check_accessibility(page)
        assert fits(page), path
    page.goto(reverse("class_errors", args=[course.pk]))
    expect(page.locator(".examples .writing")).to_have_attribute("lang", "ja")
