import json
import re
from itertools import count

import pytest
from django.test import Client
from django.urls import reverse

from tests.factories import make_course, make_revision, make_teacher


class Tab:
    """An open review page, which posts steps as its script does."""

    def __init__(self, teacher, revision):
        self.client = Client()
        self.client.force_login(teacher)
        self.revision = revision
        self.steps = count(1)
        response = self.client.get(reverse("review", args=[revision.pk]))
        self.page = response.context["page"]
        self.read(response)

    def read(self, response):
        self.html = response.text
        entries = re.findall(r'<li id="(\w+-\d+)"[^>]* data-version="(\d+)"', self.html)
        self.seen = {key: int(version) for key, version in entries}
        self.seen["summary"] = int(re.search(r'id="state"[^>]*data-version="(\d+)"', self.html)[1])
        self.listed = [int(key.split("-")[1]) for key, _ in entries if key.startswith("correction")]

    def do(self, action, *corrections, status=200, **values):
        self.last = values.setdefault("step", f"{self.page}-{next(self.steps)}")
        values = {
            "page": self.page,
            "seen": json.dumps(self.seen),
            "listed": ",".join(map(str, self.listed)),
            "corrections": ",".join(str(correction.pk) for correction in corrections),
            **values,
        }
        response = self.client.post(reverse("review_step", args=[self.revision.pk, action]), values)
        assert response.status_code == status
        if 'id="state"' in response.text:
            self.read(response)
        return response

    def on(self, words):
        """The span of some words of the diary."""
        start = self.revision.text.index(words)
        return {"start": start, "end": start + len(words)}

    def stored(self, *fields):
        return list(self.revision.corrections.values_list(*fields, flat=len(fields) == 1))


@pytest.fixture
def teacher(db):
    return make_teacher()


@pytest.fixture
def course(teacher):
    return make_course(teacher)


@pytest.fixture
def revision(course):
    return make_revision(course, "She [have→has] two [cat→cats]. We walked to [→the ]park.")


@pytest.fixture
def edits(revision):
    return list(revision.corrections.all())


@pytest.fixture
def open_tab(teacher):
    return lambda revision, user=teacher: Tab(user, revision)


@pytest.fixture
def tab(open_tab, revision):
    return open_tab(revision)


@pytest.fixture
def other_tab(open_tab, course, revision):
    colleague = make_teacher()
    course.teachers.add(colleague)
    return open_tab(revision, colleague)
