"""The site's own settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["AKAPEN_DATA_DIR"] = tempfile.mkdtemp(prefix="akapen-tests-")
atexit.register(shutil.rmtree, os.environ["AKAPEN_DATA_DIR"], ignore_errors=True)

from gecsite.settings import *  # noqa: F403
from gecsite.settings import DATA_DIR, DATABASES

# Commands that a test starts get a database and a broker of their own, unless it gives them these.
os.environ.pop("DATABASE_URL", None)
os.environ.pop("CELERY_BROKER_URL", None)

if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}  # a file, which real servers can share
