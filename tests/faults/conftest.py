import sqlite3
import sys
from contextlib import ExitStack, closing, contextmanager

import pytest
from django.conf import settings
from django.db import connection

from corrections.models import Worker
from tests.servers import ROOT, Process, akapen


@pytest.fixture
def fault_env(site_env, transactional_db):
    return site_env | {"AKAPEN_HEARTBEAT_SECONDS": "0.3"}


@pytest.fixture
def processes(fault_env):
    """Holds the test's processes, of which the sweep is always one."""
    with ExitStack() as stack:
        stack.enter_context(Process(akapen("sweep"), fault_env))
        yield stack
    for signal_file in settings.DATA_DIR.glob("go-*"):
        signal_file.unlink()


@pytest.fixture
def hire(processes, fault_env):
    """Starts an accident-prone worker."""

    def start(workload="diaries", env=None, wait=True, **options):
        command = [sys.executable, "-m", "tests.faults.accident_prone", "worker", workload, "--cold"]
        worker = processes.enter_context(Process(command, fault_env | (env or {}), cwd=ROOT, **options))
        if wait:
            worker.wait_until(Worker.objects.filter(name__contains=f"-{worker.pid}@").exists)
        return worker

    return start


def own_server(variable):
    assert variable in settings.SERVERS, "This test stops only a server of its own: set TEST_SERVERS=1."
    return settings.SERVERS[variable]


@pytest.fixture
def broker_outage():
    """While it lasts the broker takes nothing, and afterwards it has forgotten everything."""

    @contextmanager
    def embedded():
        with closing(sqlite3.connect(settings.DATA_DIR / "broker.sqlite3", timeout=30)) as broker, broker:
            broker.execute("BEGIN EXCLUSIVE")
            broker.execute("DELETE FROM kombu_message")
            yield

    return embedded if settings.CELERY_BROKER_URL.startswith("sqlite") else own_server("CELERY_BROKER_URL").down


@pytest.fixture
def database_outage():
    """PostgreSQL crashes and recovers. SQLite has no server, so there a writer dies holding the lock."""

    @contextmanager
    def embedded():
        script = "import sqlite3, sys; db = sqlite3.connect(sys.argv[1], timeout=30)\n"
        script += "db.execute('DELETE FROM corrections_correction'); print(flush=True); input()"
        with Process([sys.executable, "-c", script, connection.settings_dict["NAME"]], stdin=-1, stdout=-1) as writer:
            assert writer.stdout.readline()
            yield

    @contextmanager
    def server():
        connection.close()
        with own_server("DATABASE_URL").down():
            yield

    return embedded if connection.vendor == "sqlite" else server
