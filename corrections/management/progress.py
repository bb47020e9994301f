import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from smt.settings import Progress


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar for each step on a terminal, and a line for each in a log."""
    bars: list[tuple[str, tqdm[None]]] = []

    def report(step: str, done: int, total: int) -> None:
        if not bars or bars[-1][0] != step:
            if bars:
                bars.pop()[1].close()
            bars.append((step, tqdm(desc=step, total=total, disable=None)))
            if not sys.stderr.isatty():
                print(step, file=sys.stderr)
        bars[-1][1].update(done - bars[-1][1].n)

    try:
        yield report
    finally:
        for _, bar in bars:
            bar.close()


@contextmanager
def job_bar() -> Iterator[Callable[[float, str], object]]:
    """A `watch` for `JobKind.run_here`, which shows the job's steps on standard error."""
    with progress_bars() as report:
        yield lambda progress, message: message and report(message, round(100 * progress), 100)
