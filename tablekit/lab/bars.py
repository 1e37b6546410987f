"""Progress bars in the terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from math import inf
from typing import Any

from rich import progress
from rich.console import Console


@contextmanager
def progress_bar(total: int, seconds: float) -> Iterator[Callable[[Any], None]]:
    """A bar on standard error, if that is a terminal. `seconds` is the time allowed."""
    note = f"of {timedelta(seconds=seconds)}  " if seconds < inf else ""
    clock = progress.TimeElapsedColumn() if note else progress.TimeRemainingColumn()
    with _bar(progress.MofNCompleteColumn(), clock, f"{note}(Ctrl-C stops and reports)") as bar:
        task = bar.add_task("", total=total)
        yield lambda _: bar.advance(task)


@contextmanager
def share_bar(note: str) -> Iterator[Callable[[float], None]]:
    """The same for a share of a whole. What is printed meanwhile goes above it."""
    columns = progress.TaskProgressColumn(), progress.TimeElapsedColumn(), f"({note})"
    with _bar(*columns, lifts_output=sys.stdout.isatty()) as bar:
        task = bar.add_task("", total=1)
        yield lambda share: bar.update(task, completed=share)


def _bar(*columns: progress.ProgressColumn | str, lifts_output: bool = False) -> progress.Progress:
    return progress.Progress(
        progress.BarColumn(bar_width=16),
        *columns,
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=lifts_output,
        refresh_per_second=4,
        disable=not sys.stderr.isatty(),
    )
