"""What a command says on standard error."""

import sys
from contextlib import AbstractContextManager, nullcontext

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
