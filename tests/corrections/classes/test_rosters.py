import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from corrections.classes.roster import plan
from corrections.models import Role, User
from tests.factories import make_course, make_learner, make_teacher, make_user


def preview(client, course, text, encoding="utf-8"):
    file = SimpleUploadedFile("roster.csv", text.encode(encoding, "replace"))
    return client.post(reverse("roster_upload", args=[course.pk]), {"file": file})


def confirm(client, course, page, rows=None):
    rows = rows or [admission.entry.row for admission in page.context["admissions"]]
    data = {"sealed": page.context["sealed"], "row": rows}
    return client.post(reverse("roster_confirm", args=[course.pk]), data, follow=True)


def members(course):
    return list(course.enrolments.order_by("pk").values_list("student_id", "learner__name", "learner__username"))


def test_nothing_is_made_until_the_preview_is_confirmed(client, course):
    page = preview(client, course, "学籍番号,氏名\r\n00123,髙橋\r\n", "cp932")
    assert "髙橋" in page.text
    assert User.objects.count() == 1
    assert "1 learner was added" in confirm(client, course, page).text
    assert members(course) == [("00123", "髙橋", "00123")]
    assert (course.learners.get().role, course.learners.get().has_usable_password()) == (Role.LEARNER, False)


def test_confirming_twice_adds_nothing_even_for_namesakes(client, course):
    page = preview(client, course, "Name,ID\nJane Doe,\nJane Doe,\n山田,\n佐藤,3\n")
    confirm(client, course, page)
    assert "0 learners were added" in confirm(client, course, page).text
    assert [username for _, _, username in members(course)] == ["jane.doe", "jane.doe-2", "learner1", "learner2"]


def test_a_username_taken_during_the_import_gives_way_to_the_next(client, course, monkeypatch):
    page = preview(client, course, "Name\nJane Doe\nSam\n")

    def plan_and_be_overtaken(*arguments):
        admissions = plan(*arguments)
        User.objects.get_or_create(username="jane.doe")
        return admissions

    monkeypatch.setattr("corrections.classes.roster.plan", plan_and_be_overtaken)
    assert "2 learners were added" in confirm(client, course, page).text
    assert members(course) == [("", "Jane Doe", "jane.doe-2"), ("", "Sam", "sam")]


def test_one_account_answers_for_one_row(client, teacher, course):
    jane = make_learner(make_course(teacher), "1", username="jane", name="Jane")
    make_course(teacher).enrolments.create(learner=jane, student_id="2")
    confirm(client, course, preview(client, course, "No.,Name\n1,Jane\n2,Jane\n"))
    assert members(course) == [("1", "Jane", "jane"), ("2", "Jane", "jane-2")]


def test_an_unticked_row_is_left_out_and_the_rest_are_as_previewed(client, course):
    confirm(client, course, preview(client, course, "Name\n山田\n佐藤\n"), rows=[3])
    assert members(course) == [("", "佐藤", "learner2")]


def test_a_learner_who_joined_by_code_gains_an_id_and_no_second_account(client, course):
    make_learner(course, username="hana", name="山田花子")
    make_learner(course, username="taro", name="佐藤 太郎", student_id="7")
    confirm(client, course, preview(client, course, "ID,Name\n00123,山田 花子\n00124,佐藤 太郎\n"))
    assert members(course) == [
        ("00123", "山田花子", "hana"),
        ("7", "佐藤 太郎", "taro"),
        ("00124", "佐藤 太郎", "00124"),
    ]


def test_my_learners_from_last_term_keep_their_accounts(client, teacher, course):
    make_learner(make_course(teacher, archived=True), username="jane", name="Jane", student_id="00123")
    confirm(client, course, preview(client, course, "ID,Name\n00123,Jane\n"))
    assert members(course) == [("00123", "Jane", "jane")]


def test_a_roster_never_reaches_an_account_outside_my_classes(client, course):
    others = [
        make_learner(make_course(), username="s001", name="Jane", student_id="s001", password="a long password"),
        make_learner(make_course(), username="waiting", name="Sam", student_id="s002"),
        make_teacher(username="Colleague", name="Kim"),
        make_user(Role.ADMIN, "admin", name="Lee"),
    ]
    before = list(User.objects.order_by("pk").values())
    text = "ID,Name,Username\ns001,Jane,\ns002,Sam,WAITING\n,Kim,colleague\n,Lee,admin\n"
    confirm(client, course, preview(client, course, text))
    assert [username for _, _, username in members(course)] == ["s001-2", "waiting-2", "colleague-2", "admin-2"]
    assert not set(course.learners.all()) & set(others)
    assert list(User.objects.order_by("pk").values()[: len(before)]) == before


def test_garbled_names_are_pointed_out(client, course):
    assert "looks garbled" in preview(client, course, "氏名\n𠮷田\n", "cp932").text
    page = preview(client, course, "Name\n—é–Øˆ¨\nH駘鈩e\nInês O’Brien\n髙橋 Jane\n")
    assert [admission.damaged for admission in page.context["admissions"]] == [True, True, False, False]


def test_a_clash_with_a_classmate_is_pointed_out(client, course):
    make_learner(course, "1", name="Jane")
    make_learner(course, "2", name="Sam")
    page = preview(client, course, "No.,Name\n1,Kim\n3,Sam\n")
    assert "Not added: Jane has this ID" in page.text
    assert "A classmate has this name" in page.text
    confirm(client, course, page)
    assert [name for _, name, _ in members(course)] == ["Jane", "Sam", "Sam"]


def test_a_file_that_cannot_be_read_gets_its_message(client, course):
    assert "No column is headed" in preview(client, course, "Jane\nSam\n").text
    assert "This field is required" in client.post(reverse("roster_upload", args=[course.pk])).text


@pytest.mark.parametrize("sealed", ["", "W10:changed"])
def test_only_a_previewed_roster_can_be_confirmed(client, course, sealed):
    assert client.post(reverse("roster_confirm", args=[course.pk]), {"sealed": sealed, "row": 2}).status_code == 400
