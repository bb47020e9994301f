"""Keeps the site's processes running, and ends them all together."""

import logging
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NoReturn, Self

import psutil

logger = logging.getLogger(__name__)

STOP_SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP]
GRACE_SECONDS = 4  # a job that needs longer is run again after the next start


@dataclass
class Service:
    arguments: list[str]
    niceness: int = 0
    environment: dict[str, str] = field(default_factory=dict)

    def spawn(self) -> subprocess.Popen[bytes]:
        command = ["nice", f"-n{self.niceness}", sys.executable, "-P", "-m", "gecsite", *self.arguments]
        # Children find this copy of the code, whether it is installed or a checkout.
        environment = self.environment | os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        # A child inherits this mask and never hears Ctrl-C, so that it is told to stop only once, by the supervisor.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL)
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


class Supervisor:
    def __init__(self) -> None:
        self.running: dict[subprocess.Popen[bytes], Service] = {}

    def __enter__(self) -> Self:
        for number in STOP_SIGNALS:
            signal.signal(number, signal.default_int_handler)
        return self

    def start(self, service: Service) -> subprocess.Popen[bytes]:
        process = service.spawn()
        self.running[process] = service
        return process

    def watch(self) -> NoReturn:
        while True:
            time.sleep(1)
            for process in [process for process in self.running if process.poll() is not None]:
                service = self.running.pop(process)
                logger.warning("`%s` ended with status %s: restarting", " ".join(service.arguments), process.returncode)
                self.start(service)

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        descendants = psutil.Process().children(recursive=True)
        for process in psutil.Process().children():
            with suppress(psutil.NoSuchProcess):
                process.terminate()
        for process in psutil.wait_procs(descendants, timeout=GRACE_SECONDS)[1]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(descendants, timeout=GRACE_SECONDS)
        return kind is KeyboardInterrupt
