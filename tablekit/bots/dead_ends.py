"""A sample may be a deal that could never arise, such as a book left in a hand at Go Fish.

The rules may fail there, and that must not stop the real match. A fault that is real shows when
the move is really made, and `tablekit check` looks for the others.
"""

from tablekit.core.errors import GameError, Interruption

_UNITS_A_FAILURE = 500
"""The rules may have run for long before they failed, and the move is then undone."""


class DeadEnds:
    """A block that ends quietly where the rules fail. `work` is what such failures have cost."""

    work = 0

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if not isinstance(error, GameError) or isinstance(error.__cause__, Interruption):
            return False
        self.work += _UNITS_A_FAILURE
        return True
