from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from corrections import limits
from corrections.models import Attempt, Correction, Diary, Draft, OneTimeLink, Role, User
from tests.factories import accept_and_send, make_course, make_learner, make_revision, make_teacher, make_user

pytestmark = pytest.mark.django_db

PASSWORD = "plum blossom 42"
NEW_ACCOUNT = {"name": "髙橋", "username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
NEW_PASSWORD = {"new_password1": "another good one", "new_password2": "another good one"}


def sign_in(client, username, password=PASSWORD, **extra):
    return client.post(reverse("sign_in"), {"username": username, "password": password}, **extra)


def join_url(course):
    return f"{reverse('join')}?code={course.join_code}"


def use_up(limit, who):
    for _ in range(limit.count):
        limit.record(who)


@pytest.mark.parametrize("typed", ["hana", "Hana", " hana ", "ｈａｎａ"])
def test_a_username_works_however_a_phone_types_it(client, typed):
    learner = make_learner(username="hana", password=PASSWORD)
    sign_in(client, typed)
    assert get_user(client) == learner


def test_a_deactivated_user_cannot_sign_in(client):
    make_learner(username="hana", password=PASSWORD, is_active=False)
    sign_in(client, "hana")
    assert not get_user(client).is_authenticated


def test_guessing_a_password_is_stopped_but_a_classmate_is_not(client):
    make_learner(username="hana", password=PASSWORD)
    classmate = make_learner(username="ken", password=PASSWORD)
    for number in range(limits.WRONG_PASSWORDS_BY_USER.count):
        sign_in(client, ["hana", "HANA"][number % 2], "a guess")
    assert "Too many attempts" in sign_in(client, "hana").text
    sign_in(client, "ken")
    assert get_user(client) == classmate


def test_a_limit_lifts_with_time(client):
    make_learner(username="hana", password=PASSWORD)
    use_up(limits.WRONG_PASSWORDS_BY_ADDRESS, "127.0.0.1")
    assert "Too many attempts" in sign_in(client, "hana").text
    Attempt.objects.update(expires=timezone.now())
    assert sign_in(client, "hana").status_code == 302


def test_only_the_proxy_is_believed_about_addresses(rf, settings):
    request = rf.get("/", headers={"X-Forwarded-For": "127.0.0.2, 127.0.0.3"})
    assert limits.client_address(request) == "127.0.0.1"
    settings.BEHIND_HTTPS = True
    assert limits.client_address(request) == "127.0.0.3"


def test_htmx_is_sent_to_sign_in_and_back_to_its_page(client):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/account/?a=1"}
    assert client.get(reverse("tokens"), headers=headers)["HX-Redirect"] == "/sign-in/?next=/account/%3Fa%3D1"


def test_a_learner_joins_with_a_code_and_cannot_choose_a_role(client):
    course = make_course()
    client.post(join_url(course), NEW_ACCOUNT | {"role": "admin"})
    learner = course.learners.get()
    assert (get_user(client), learner.name, learner.role) == (learner, "髙橋", Role.LEARNER)


@pytest.mark.parametrize("typed", ["abcd2345", " ABCD 2345", "abcd-2345", "ＡＢＣＤ２３４５"])
def test_a_code_works_however_it_is_typed(client, typed):
    make_course(name="Writing 2", join_code="ABCD2345")
    assert "Join Writing 2" in client.get(reverse("join"), {"code": typed}).text


@pytest.mark.parametrize(
    "change", [{"username": "TAKEN"}, {"username": "a b"}, {"password1": "password", "password2": "password"}]
)
def test_a_refused_sign_up_keeps_what_was_typed(client, change):
    course = make_course(make_teacher(username="taken"))
    page = client.post(join_url(course), NEW_ACCOUNT | change).text
    assert "errorlist" in page
    assert "髙橋" in page
    assert User.objects.count() == 1


def test_an_archived_class_takes_nobody(client):
    assert "No class has this code" in client.post(join_url(make_course(archived=True)), NEW_ACCOUNT).text


def test_a_learner_joins_a_second_class_once_and_only_by_posting(client):
    course = make_course()
    client.force_login(make_learner(make_course()))
    client.get(join_url(course))
    assert not course.learners.exists()
    client.post(join_url(course))
    client.post(join_url(course))
    assert course.learners.count() == 1


def test_guessing_codes_is_stopped(client):
    for _ in range(limits.WRONG_CODES_BY_ADDRESS.count):
        client.get(reverse("join"), {"code": "GUESS"})
    assert "Too many attempts" in client.get(join_url(make_course())).text


def test_mass_sign_ups_are_stopped(client):
    course = make_course()
    use_up(limits.SIGN_UPS_BY_ADDRESS, "127.0.0.1")
    assert "Too many attempts" in client.post(join_url(course), NEW_ACCOUNT).text
    assert not course.learners.exists()


def test_an_invitation_survives_a_preview_and_makes_one_account(client):
    link = OneTimeLink.invite(Role.TEACHER)
    assert client.get(link).status_code == 200
    client.post(link, NEW_ACCOUNT)
    assert get_user(client).role == Role.TEACHER
    assert Client().post(link, NEW_ACCOUNT | {"username": "second"}).status_code == 404


def test_a_link_expires(client):
    link = OneTimeLink.invite(Role.TEACHER)
    OneTimeLink.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert client.get(link).status_code == 404


def test_a_reset_link_signs_out_whoever_knew_the_old_password(client):
    learner = make_learner(password=PASSWORD)
    client.force_login(learner)
    Client().post(OneTimeLink.reset(learner), NEW_PASSWORD)
    assert not get_user(client).is_authenticated
    assert sign_in(client, learner.username, "another good one").status_code == 302


def test_admin_link_lets_a_locked_out_admin_back_in(client, capsys):
    admin = make_user(Role.ADMIN, is_active=False)
    call_command("admin_link")
    client.post(capsys.readouterr().out.strip().removeprefix("http://127.0.0.1:8000"), NEW_PASSWORD)
    assert get_user(client) == admin


def test_admin_link_asks_which_of_several():
    make_user(Role.ADMIN, "one"), make_user(Role.ADMIN, "two")
    with pytest.raises(CommandError, match="one, two"):
        call_command("admin_link")


def test_changing_a_password_takes_the_current_one(client):
    learner = make_learner(password=PASSWORD)
    client.force_login(learner)
    assert "not your password" in client.post(reverse("change_password"), NEW_PASSWORD | {"password": "no"}).text
    client.post(reverse("change_password"), NEW_PASSWORD | {"password": PASSWORD})
    assert get_user(client).check_password("another good one")


def test_the_accounts_language_wins_over_the_browsers(client):
    client.force_login(make_learner())
    assert '<html lang="ja">' in client.get(reverse("account"), headers={"Accept-Language": "ja"}).text
    client.post(reverse("account"), {"name": "Hana", "language": "en"})
    assert '<html lang="en">' in client.get(reverse("account"), headers={"Accept-Language": "ja"}).text


def test_the_download_holds_what_the_learner_wrote_and_was_sent_and_no_more(client):
    course = make_course()
    learner = make_learner(course)
    sent = make_revision(course, "She [have→has] a [cat→WITHHELD].", learner, each=[{}, {"decision": "rejected"}])
    accept_and_send(sent, comment="よくできました")
    sent.corrections.first().questions.create(text="Why?")
    make_revision(course, "He [go→UNSENT].", learner).remarks.create(start=0, end=2, comment="UNSENT")
    make_revision(course, "Somebody ELSE.")
    Draft.objects.create(learner=learner, course=course, text="Not finished")
    client.force_login(learner)
    response = client.get(reverse("download_data"))
    assert [each["text"] for each in response.json()["revisions"]] == ["She have a cat.", "He go."]
    assert all(piece in response.text for piece in ['"has"', "よくできました", "Why?", "Not finished"])
    assert not any(piece in response.text for piece in ["WITHHELD", "UNSENT", "ELSE", "argon2"])


def test_the_download_gives_away_no_answer_in_hint_mode(client):
    revision = make_revision(make_course(hint_mode=True))
    accept_and_send(revision)
    client.force_login(revision.diary.learner)
    assert [each["replacement"] for each in client.get(reverse("download_data")).json()["corrections"]] == [None, None]


def test_deleting_an_account_takes_its_password_and_removes_its_writing(client):
    course = make_course()
    learner = make_learner(course, password=PASSWORD)
    accept_and_send(make_revision(course, learner=learner))
    classmates = make_revision(course)
    client.force_login(learner)
    client.post(reverse("delete_account"), {"password": "wrong"})
    assert Diary.objects.count() == 2
    client.post(reverse("delete_account"), {"password": PASSWORD})
    assert not User.objects.filter(pk=learner.pk).exists()
    assert Diary.objects.get() == classmates.diary
    assert not Correction.objects.exclude(revision=classmates).exists()
