"""A progress bar in the terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn


@contextmanager
def share_bar(note: str) -> Iterator[Callable[[float], None]]:
    """A share of a whole, on standard error if that is a terminal. What is printed goes above."""
    columns = BarColumn(bar_width=16), TaskProgressColumn(), TimeRemainingColumn(), f"({note})"
    with Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
        refresh_per_second=4,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task("", total=1)
        yield lambda share: bar.update(task, completed=share)
