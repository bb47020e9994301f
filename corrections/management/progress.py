from collections.abc import Callable, Iterator
from contextlib import contextmanager

from corrections.management.corrector_arguments import progress_bars


@contextmanager
def job_bar() -> Iterator[Callable[[float, str], object]]:
    """A `watch` for `JobKind.run_here`, which shows the job's steps on standard error."""
    with progress_bars() as report:
        yield lambda progress, message: message and report(message, round(100 * progress), 100)
