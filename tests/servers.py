"""Real processes on loopback, for tests and benchmarks."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urljoin

import requests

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


def run(command, env=None, **options):
    options = {"capture_output": True, "text": True, "timeout": 300} | options
    return subprocess.run(command, env=os.environ | (env or {}), **options)


def output(command, env=None, **options):
    """Of a command that must succeed."""
    result = run(command, env, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def read_until(process, words):
    """What the process has printed, up to the first line with these words."""
    printed = ""
    while words not in printed:
        line = process.stdout.readline()
        assert line, f"It ended after printing: {printed}"
        printed += line
    return printed


class Visitor(requests.Session):
    """A browser without the browser: it keeps cookies and passes CSRF checks."""

    def __init__(self, site):
        super().__init__()
        self.site = site
        self.trust_env = False

    def request(self, method, url, **options):
        self.headers["X-CSRFToken"] = self.cookies.get("csrftoken", "")
        return super().request(method, urljoin(self.site, url), timeout=120, **options)

    def submit(self, url, **fields):
        self.get(url).raise_for_status()
        response = self.post(url, data=fields)
        response.raise_for_status()
        return response
