"""A job's progress on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm


@contextmanager
def job_bar() -> Iterator[Callable[[float, str], None]]:
    """A `watch` for `JobKind.run_here`. It draws only on a terminal."""
    with tqdm(total=1.0, bar_format="{l_bar}{bar}| {elapsed}", disable=None, leave=False) as bar:

        def watch(progress: float, message: str) -> None:
            if message:
                bar.set_description(message, refresh=False)
            bar.update(progress - bar.n)

        yield watch
