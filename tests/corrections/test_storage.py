import gzip
import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection

from corrections.engines import load_corrector
from corrections.models import Diary, Revision, User
from corrections.models.versions import active_model
from corrections.storage import backup
from corrections.storage.backup import MANIFEST, restore_backup, write_backup
from corrections.storage.tables import stored_models
from edits.errors import InputError
from tests.factories import make_course, make_learner, make_revision
from tests.school import PASSWORD, build_school
from tests.servers import ROOT, akapen, output, run

RELEASES = sorted(path.parent for path in ROOT.glob("tests/releases/*/backup.zip"))
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


@pytest.fixture
def site_data(transactional_db, data_folder):
    return data_folder


def everything(folder):
    tables = {name: list(model.objects.order_by("pk").values()) for name, model in stored_models(apps).items()}
    return tables, {path: path.read_bytes() for path in folder.glob("*/**/*") if path.is_file()}


def wipe(folder):
    call_command("flush", interactive=False)
    shutil.rmtree(folder)


def test_a_restored_school_is_the_same_and_goes_on(site_data, tmp_path):
    school = build_school()
    before = everything(site_data)
    write_backup(tmp_path / "school.zip")
    wipe(site_data)
    restore_backup(tmp_path / "school.zip")
    assert everything(site_data) == before
    assert make_revision(school.course).pk > school.waiting.pk
    assert (tmp_path / "school.zip").stat().st_mode & 0o077 == 0


def test_a_backup_is_of_one_moment_and_holds_nobody_up(site_data, tmp_path, monkeypatch):
    course = make_course()
    write_table = backup.write_table

    def hand_in():
        make_revision(course)
        connection.close()

    def write_table_while_learners_write(*arguments):
        write_table(*arguments)
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(hand_in).result()

    make_revision(course)
    monkeypatch.setattr(backup, "write_table", write_table_while_learners_write)
    write_backup(tmp_path / "school.zip")
    assert Revision.objects.count() > 10
    wipe(site_data)
    restore_backup(tmp_path / "school.zip")
    assert (Diary.objects.count(), Revision.objects.count()) == (1, 1)


@every_release
def test_the_backup_of_a_release_restores_on_this_database(release, site_data, client):
    """It was made on SQLite, so on PostgreSQL this is a school's move."""
    restore_backup(release / "backup.zip")
    client.post("/sign-in/", {"username": "writer", "password": PASSWORD})
    assert "よくできました" in client.get(f"/diaries/{Diary.objects.earliest('pk').pk}/").text
    folder, version = active_model("en")
    [[suggestion]] = load_corrector(folder).correct(["We likes tea."])
    assert (version, suggestion.edit.replacement) == ("en-1", "like")


def unpack(release, folder):
    shutil.copytree(release / "models", folder / "models")
    (folder / "akapen.sqlite3").write_bytes(gzip.decompress((release / "akapen.sqlite3.gz").read_bytes()))
    return {"AKAPEN_DATA_DIR": str(folder)}


def execute(database, script):
    with closing(sqlite3.connect(database)) as opened, opened:
        return opened.execute(script).fetchall()


@every_release
def test_the_database_and_model_of_a_release_open(release, tmp_path):
    env = unpack(release, tmp_path)
    assert "We likes tea.\tWe like tea." in output(akapen("export_corpus", "--lang", "en"), env)
    assert "よくできました" in output(akapen("dumpdata", "corrections"), env)  # every column of every table
    command = akapen("correct", "--lang", "en", "--model", tmp_path / "models/en-1")
    assert output(command, env, input="We likes tea.\n") == "We like tea.\n"


def test_an_upgrade_first_copies_the_database(tmp_path):
    env = unpack(RELEASES[-1], tmp_path)
    output(akapen("migrate", "sessions", "zero"), env)
    output(akapen("admin_link"), env)
    [copy] = (tmp_path / "backups").iterdir()
    has_sessions = "SELECT count(*) FROM sqlite_master WHERE name = 'django_session'"
    assert (execute(copy, has_sessions), execute(tmp_path / "akapen.sqlite3", has_sessions)) == ([(0,)], [(1,)])
    assert execute(copy, "SELECT count(*) FROM corrections_diary") == [(3,)]


def test_a_newer_database_is_refused(tmp_path):
    env = unpack(RELEASES[-1], tmp_path)
    execute(
        tmp_path / "akapen.sqlite3", "INSERT INTO django_migrations VALUES (NULL, 'corrections', '9999', '2099-01-01')"
    )
    result = run(akapen("start"), env)
    assert (result.returncode, "newer release" in result.stderr) == (1, True)


def altered(path, name, change):
    with ZipFile(RELEASES[-1] / "backup.zip") as source, ZipFile(path, "w") as target:
        for each in source.namelist():
            target.writestr(each, change(source.read(each)) if each == name else source.read(each))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.write_text("a,b\n"), "not a backup"),
        (lambda path: path.write_bytes((RELEASES[-1] / "backup.zip").read_bytes()[:-99]), "damaged"),
        (lambda path: altered(path, MANIFEST, lambda _: json.dumps({"migration": "9999"})), "newer release"),
        (lambda path: altered(path, "tables/revision.jsonl", lambda table: table[:-9]), "damaged"),
        (lambda path: altered(path, "tables/diary.jsonl", lambda table: table.splitlines()[0]), "database refused"),
    ],
    ids=["missing", "other", "cut short", "newer", "broken table", "missing rows"],
)
def test_a_bad_backup_is_refused_and_leaves_the_site_empty(spoil, message, site_data, tmp_path):
    spoil(tmp_path / "bad.zip")
    with pytest.raises(InputError, match=message):
        restore_backup(tmp_path / "bad.zip")
    assert not User.objects.exists()
    assert not (site_data / "models").exists()


def test_nothing_is_ever_overwritten(site_data, tmp_path):
    learner = make_learner()
    with pytest.raises(InputError, match="holds data"):
        restore_backup(RELEASES[-1] / "backup.zip")
    assert User.objects.get() == learner
    with pytest.raises(InputError, match="exists already"):
        write_backup(RELEASES[-1] / "backup.zip")
