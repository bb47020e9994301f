"""PostgreSQL and Redis servers of the tests' own, which a test may stop and start."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.servers import Process, free_port, listening


class Server:
    def __init__(self):
        self.port = free_port()

    def __enter__(self):
        self.folder = tempfile.mkdtemp(prefix="akapen-server-")
        self.create()
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    @contextmanager
    def down(self):
        self.stop()
        try:
            yield
        finally:
            self.start()


class Postgres(Server):
    account = {"user": "postgres"} if os.geteuid() == 0 else {}  # it refuses to run as root

    @property
    def url(self):
        return f"postgres://akapen@127.0.0.1:{self.port}/postgres"

    def program(self, name):
        return shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))

    def create(self):
        if self.account:
            shutil.chown(self.folder, **self.account)
        command = [self.program("initdb"), "-U", "akapen", "-E", "UTF8", "--locale=C.UTF-8", "-A", "trust", "-N", "."]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self.account)

    def start(self):
        command = [self.program("postgres"), "-D", ".", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", "-F"]
        self.process = Process(command, cwd=self.folder, stderr=subprocess.DEVNULL, **self.account)
        probe = [self.program("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        self.process.wait_until(lambda: subprocess.call(probe) == 0)

    def stop(self):
        self.process.send_signal(signal.SIGQUIT)  # as in a crash: the next start recovers from the log
        self.process.wait()


class Redis(Server):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def create(self):
        """It keeps nothing on disk."""

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = Process(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        self.process.wait_until(lambda: listening(self.port))

    def stop(self):
        self.process.kill_group()


def start_servers(stack: ExitStack):
    """Both servers, by the variable that points the site at each."""
    return {"DATABASE_URL": stack.enter_context(Postgres()), "CELERY_BROKER_URL": stack.enter_context(Redis())}
