import os
import re
import signal
import socket
from subprocess import PIPE

import psutil
import pytest

from tests.servers import Process, Visitor, akapen, free_port, listening, output, read_until, run, wait_for

ADMIN = {"name": "Head", "username": "head", "password1": "plum blossom 42", "password2": "plum blossom 42"}


@pytest.fixture
def env(tmp_path):
    return {"AKAPEN_DATA_DIR": str(tmp_path / "data")}


def stop(site, send, how):
    """Returns the processes that outlive it."""
    family = psutil.Process(site.pid).children(recursive=True)
    send(site.pid, how)
    assert site.wait(60) == 0
    return [process for process in family if process.is_running()]


def test_the_first_start_makes_an_admin_and_the_second_remembers(env, tmp_path):
    port = free_port()
    visitor = Visitor(f"http://127.0.0.1:{port}")
    with Process(akapen("start", "--port", port), env, stdout=PIPE, text=True) as site:
        link = read_until(site, "/link/").split()[-1]
        assert "Sign out" in visitor.submit(link, **ADMIN).text
        wait_for(lambda: visitor.get("/health/").ok)
        assert visitor.get("/static/css/akapen.css").ok
        assert Visitor(visitor.site).get("/", headers={"Host": "elsewhere.example"}).status_code == 400
        assert stop(site, os.killpg, signal.SIGINT) == []  # as a terminal does
    assert not listening(port)
    assert (tmp_path / "data").stat().st_mode & 0o077 == 0

    offline = env | {"HF_HUB_OFFLINE": "1"}
    with Process(akapen("start", "--port", port, "--demo"), offline, stdout=PIPE, stderr=PIPE, text=True) as site:
        printed = read_until(site, "demo-ja3")
        assert "/link/" not in printed
        assert "Sign out" in visitor.get("/account/").text

        teacher = Visitor(visitor.site)
        password = re.search(r"demo-teacher +(\w+)", printed)[1]
        queue = teacher.submit("/sign-in/", username="demo-teacher", password=password).text
        assert "週末の旅行" in queue
        assert "My grandmother" in queue

        def sweeps():
            return [
                child
                for child in psutil.Process(site.pid).children()
                if child.status() != "zombie" and "sweep" in child.cmdline()
            ]

        [sweep] = sweeps()
        sweep.kill()
        sweep.wait(60)
        wait_for(sweeps)
        assert stop(site, os.kill, signal.SIGTERM) == []
        assert "Traceback" not in site.stderr.read()


def assert_one_line(result, words):
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
    assert words in result.stderr


def test_a_busy_port_is_one_line(env):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert_one_line(run(akapen("start", "--port", taken.getsockname()[1]), env), "--port")


def test_a_damaged_database_is_one_line(tmp_path):
    (tmp_path / "akapen.sqlite3").write_text("Not a database. " * 100)
    assert_one_line(run(akapen("start"), {"AKAPEN_DATA_DIR": str(tmp_path)}), "Cannot open the database")


def test_a_data_folder_that_cannot_be_made_is_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert_one_line(run(akapen("start"), {"AKAPEN_DATA_DIR": str(tmp_path / "file")}), "data folder")


def test_djangos_own_commands_work_on_a_new_data_folder(env):
    output(akapen("migrate"), env)
    output(akapen("createsuperuser", "--no-input", "--username", "head"), env)
    assert "/link/" in output(akapen("admin_link", "head"), env)


def test_a_library_command_leaves_no_data_folder(env, tmp_path):
    assert run(akapen("correct", "--lang", "en", "--smt-only"), env, input="Hello.\n").returncode == 0
    assert not (tmp_path / "data").exists()


def test_output_is_utf8_in_any_locale(env):
    ascii_locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert output(akapen("correct", "--lang", "ja", "--smt-only"), env | ascii_locale, input="雨。\n") == "雨。\n"


def test_a_reader_that_stops_early_causes_no_traceback(env):
    with Process(akapen("admin_link"), env, stdout=PIPE, stderr=PIPE) as command:
        command.stdout.close()
        assert (command.stderr.read(), command.wait()) == (b"", 141)
