"""Stores this release's database, model and backup, which every later release must open.

python -m tests.releases.make
"""

import gzip
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from corrections import VERSION

if __name__ == "__main__":
    with TemporaryDirectory() as data:
        os.environ.update(AKAPEN_DATA_DIR=data, DATABASE_URL="", CELERY_BROKER_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "gecsite.settings"
        django.setup()
        from django.db import connection

        from corrections.storage.backup import write_backup
        from corrections.storage.upgrade import prepare_database
        from tests.school import build_school

        release = Path(__file__).with_name(VERSION)
        shutil.rmtree(release, ignore_errors=True)
        prepare_database()
        build_school()
        shutil.copytree(Path(data, "models"), release / "models")
        write_backup(release / "backup.zip")
        connection.cursor().execute("VACUUM INTO %s", [f"{data}/copy"])
        (release / "akapen.sqlite3.gz").write_bytes(gzip.compress(Path(data, "copy").read_bytes()))
