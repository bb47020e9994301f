import pytest
from django.test import Client
from django.urls import reverse

from tests.factories import accept_and_send, make_course, make_learner, make_revision, make_teacher


class Visitor(Client):
    def __init__(self, user):
        super().__init__()
        self.force_login(user)

    def see(self, name, *args, **query):
        return self.get(reverse(name, args=args), query)

    def send(self, name, *args, **data):
        return self.post(reverse(name, args=args), data)

    def htmx(self, name, *args, **data):
        return self.post(reverse(name, args=args), data, headers={"HX-Request": "true"})


@pytest.fixture
def teacher(db):
    return make_teacher(name="Ms Sato")


@pytest.fixture
def course(teacher):
    return make_course(teacher)


@pytest.fixture
def learner(course):
    return make_learner(course)


@pytest.fixture
def visit():
    return Visitor


@pytest.fixture
def me(learner):
    return Visitor(learner)


@pytest.fixture
def revision(course, learner):
    """Its second suggestion matters most."""
    each = [{"comment": "Think of the subject."}, {"scored_band": 2}]
    return make_revision(course, "She [have→has] a dog. We [bought→brought] it along.", learner, each)


@pytest.fixture
def points(me, revision):
    """The corrections, in the text's order, of feedback that the learner has opened."""
    accept_and_send(revision)
    me.see("diary", revision.diary_id)
    return list(revision.corrections.all())
