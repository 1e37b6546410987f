"""Saying how to get a library that only an extra brings."""

from collections.abc import Iterator
from contextlib import contextmanager

from tablekit.core.errors import TablekitError
from tablekit.loading.installing import extra_command


class MissingExtra(TablekitError, ImportError):
    """An optional library is not installed."""


@contextmanager
def needing(extra: str, purpose: str) -> Iterator[None]:
    """Turn a failed import into the command that mends it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"{purpose} needs the extra {extra!r} ({error.name} is missing); "
            f"in your clone of tablekit, run: {extra_command(extra)}"
        ) from None
