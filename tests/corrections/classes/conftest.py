import pytest

from tests.factories import make_course, make_teacher


@pytest.fixture
def teacher(client, db):
    """Signed in on `client`."""
    teacher = make_teacher()
    client.force_login(teacher)
    return teacher


@pytest.fixture
def course(teacher):
    return make_course(teacher, time_zone="Asia/Tokyo")
