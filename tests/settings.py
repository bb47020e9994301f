"""The site's own settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["AKAPEN_DATA_DIR"] = tempfile.mkdtemp(prefix="akapen-tests-")
atexit.register(shutil.rmtree, os.environ["AKAPEN_DATA_DIR"], ignore_errors=True)

from gecsite.settings import *  # noqa: F403
from gecsite.settings import DATA_DIR, DATABASES

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}  # a file, which real servers can share
