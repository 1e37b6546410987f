"""A sign of life from a command that cannot say how far it has got."""

import sys
from contextlib import AbstractContextManager, nullcontext


def working(note: str) -> AbstractContextManager[object]:
    """A block during which a spinner turns on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        return nullcontext()
    from rich.console import Console

    return Console(stderr=True).status(note)
