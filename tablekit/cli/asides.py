"""What a command says on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from tablekit.core.text import printable


def tell(news: str) -> None:
    """Give an error, a warning or a piece of news."""
    print("tablekit:", "\n".join(map(printable, news.split("\n"))), file=sys.stderr, flush=True)


def working(note: str) -> AbstractContextManager[object]:
    """A block during which a spinner turns on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        return nullcontext()
    from rich.console import Console

    return Console(stderr=True).status(note)


@contextmanager
def share_bar(note: str) -> Iterator[Callable[[float], None]]:
    """The same with a bar, for a share of a whole. What is printed goes above it."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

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
