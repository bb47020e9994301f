"""Real processes on loopback, for tests and benchmarks."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parent.parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition, seconds=180):
    """The first true value that `condition()` gives."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {seconds} seconds"
        time.sleep(0.05)
    return value


def akapen(*arguments):
    return [sys.executable, str(ROOT / "manage.py"), *map(str, arguments)]


class Process(subprocess.Popen):
    """Leads a process group, all of which ends with the `with` block."""

    def __init__(self, command, env=None, **options):
        super().__init__(command, env=os.environ | (env or {}), start_new_session=True, **options)

    def wait_until(self, condition):
        wait_for(lambda: self.poll() is not None or condition())
        assert self.returncode is None, f"{self.args} ended"

    def kill_group(self):
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            self.wait()

    def __exit__(self, *exception):
        self.kill_group()
        super().__exit__(*exception)
