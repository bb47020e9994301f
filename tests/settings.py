"""The site's own settings, on a data folder that is thrown away. TEST_SERVERS=1 starts PostgreSQL and Redis for it."""

import atexit
import os
from contextlib import ExitStack
from tempfile import TemporaryDirectory

from tests.backends import start_servers

resources = ExitStack()
atexit.register(resources.close)
os.environ["AKAPEN_DATA_DIR"] = resources.enter_context(TemporaryDirectory(prefix="akapen-tests-"))
SERVERS = start_servers(resources) if os.environ.pop("TEST_SERVERS", "") else {}
os.environ |= {variable: server.url for variable, server in SERVERS.items()}

from gecsite.settings import *  # noqa: E402, F403
from gecsite.settings import DATA_DIR, DATABASES  # noqa: E402

# Commands that a test starts get a database and a broker of their own, unless it gives them these.
os.environ.pop("DATABASE_URL", None)
os.environ.pop("CELERY_BROKER_URL", None)

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}  # a file, which real servers can share
