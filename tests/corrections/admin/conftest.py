from io import StringIO

import pytest
from django.core.management import call_command

from corrections.models import Role
from tests.factories import make_user


@pytest.fixture(autouse=True)
def own_folders(settings, tmp_path):
    """Ids come round again once a test is rolled back, and a folder must not."""
    settings.MODELS_DIR, settings.MEDIA_ROOT = tmp_path / "models", tmp_path / "uploads"


@pytest.fixture
def admin(db, client):
    """`client` is signed in as them."""
    user = make_user(Role.ADMIN)
    client.force_login(user)
    return user


@pytest.fixture
def command(db):
    def run(*arguments):
        output = StringIO()
        call_command(*map(str, arguments), stdout=output, stderr=StringIO())
        return output.getvalue()

    return run
