"""What a command costs, with all the processes that it starts."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from tempfile import TemporaryFile
from typing import NamedTuple

AKAPEN = [sys.executable, "-m", "gecsite"]


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float  # of its largest process
    output: str

    def __str__(self) -> str:
        return f"{self.cpu:.1f} s of CPU, {self.wall:.1f} s by the clock, {self.megabytes:,.0f} MB"


def timed(command: Sequence[str], text: str = "") -> Cost:
    with TemporaryFile("w+", encoding="utf-8") as source, TemporaryFile("w+", encoding="utf-8") as output:
        source.write(text)
        source.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        if status:
            sys.exit(f"Failed: {' '.join(command)}")
        output.seek(0)
        return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / 1024, output.read())
