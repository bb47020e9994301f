"""Every URL, as every kind of visitor, with every method."""

from itertools import product

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, resolve, reverse

from corrections.classes.slips import issue_slips
from tests.corrections.access_rules import ANYONE, access_rules
from tests.factories import make_course, make_learner, make_teacher
from tests.school import PRIVATE, build_school

METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]


@pytest.fixture
def school(db, data_folder):
    school = build_school()
    [school.slip] = issue_slips(school.teacher, [school.writer])
    other_teacher = make_teacher()
    school.visitors = {
        "stranger": None,
        "writer": school.writer,
        "classmate": make_learner(school.course),
        "other learner": make_learner(make_course(other_teacher)),
        "teacher": school.teacher,
        "other teacher": other_teacher,
        "admin": school.admin,
    }
    return school


def routes(patterns, prefix=""):
    for each in patterns:
        route = f"{prefix}{each.pattern}"
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def address(rule):
    return reverse(rule.name, args=rule.arguments)


def signed_in_as(user, **options):
    client = Client(**options)
    if user:
        client.force_login(user)
    return client


def test_every_url_has_a_rule(school):
    ruled = {resolve(address(rule)).route for rule in access_rules(school)}
    assert set(routes(get_resolver().url_patterns)) == ruled


@pytest.mark.parametrize("role", sorted(ANYONE))
def test_each_visitor_gets_only_what_the_rules_allow(school, role, settings):
    settings.CHECK_SECONDS = 0
    user = school.visitors[role]
    client = signed_in_as(user)
    session = client.cookies.output(header="")
    # Enough for the views that are told what to work on in the form, not in the address.
    form = {"writer": getattr(user, "username", ""), "correction": school.waiting.corrections.get().pk}
    form |= {"page": "walk", "step": "walk", "decision": "accepted"}
    wrong = []
    for rule, method in product(access_rules(school), METHODS):
        client.cookies.load(session)
        with transaction.atomic(), CaptureQueriesContext(connection) as queries:
            response = client.post(address(rule), form) if method == "POST" else client.generic(method, address(rule))
            shown = response.getvalue().decode(errors="ignore")
            transaction.set_rollback(True)
        wrote = any(query["sql"].startswith(("INSERT", "UPDATE", "DELETE")) for query in queries)
        if fault := find_fault(rule, role, method, response, wrote) or leak(role, shown):
            wrong.append(f"{method} {address(rule)} gave {response.status_code}: {fault}")
    assert wrong == []


def find_fault(rule, role, method, response, wrote):
    if role in rule.audience and method in rule.methods:
        return "refused" if response.status_code in {403, 404, 405, 500} else None
    if wrote:
        return "it wrote to the database"
    if role == "stranger" and role not in rule.audience:
        return None if response.get("Location", "").startswith("/sign-in/") else "not sent to sign in"
    return None if response.status_code == (404 if method in rule.methods else 405) else "not refused"


def leak(role, shown):
    return "it shows a diary" if PRIVATE in shown and role not in {"writer", "teacher"} else None


def test_a_number_too_large_for_the_database_is_not_found(school):
    for rule in access_rules(school):
        for place in (place for place, argument in enumerate(rule.arguments) if isinstance(argument, int)):
            client = signed_in_as(school.visitors[max(rule.audience)])
            url = reverse(rule.name, args=[*rule.arguments[:place], 10**30, *rule.arguments[place + 1 :]])
            assert client.generic(min(rule.methods), url).status_code == 404, url


def test_every_change_needs_a_csrf_token(school):
    client = signed_in_as(school.admin, enforce_csrf_checks=True)
    posted = [rule for rule in access_rules(school) if "POST" in rule.methods]
    unguarded = {rule.name for rule in posted if client.post(address(rule)).status_code != 403}
    assert unguarded == {"api_check", "api_check_with_token"}


def test_being_signed_in_is_not_a_token(school):
    assert signed_in_as(school.admin).post(reverse("api_check"), {"text": "Hi", "language": "en"}).status_code == 401
