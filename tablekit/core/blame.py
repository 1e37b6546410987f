"""Reporting an exception in a game's own code by its author's file and line."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from opcode import opmap
from types import CodeType, FrameType, TracebackType

from tablekit.core.errors import EngineError, GameError, Interruption, TablekitError
from tablekit.core.text import unknown

_FRAMEWORK = __file__.rpartition("core")[0]
_LIBRARIES = frozenset({"pluggy", "attr", "attrs", *sys.stdlib_module_names})
_ADVICE = {
    "'coroutine' object": "write `await` before table.ask, and before a call of an `async def`",
    "'Table' object has no": 'a zone is table["name"], and a value of your own needs a Counter',
    "'Action' object is not callable": "put what both actions do in a plain function",
    "no attribute '_place'": 'give it a pile, such as table["deck"]',
    "'function' object is not iterable": "is () missing after a function, or @action() above it?",
    "'int' and 'NoneType'": "a function that lacks a `return` gives None",
}
"""By a part of what Python says, the slip that is most likely behind it."""


class Slip(Exception):
    """A mistake that shows only once the author's code has returned. It says where that is."""

    def __init__(self, problem: str, code: object, line: int | None = None) -> None:
        super().__init__(f"{where(code, line)}: {problem}")


def where(function: object, line: int | None = None) -> str:
    """A line of a function or of its code, by default the first."""
    code = getattr(getattr(function, "__wrapped__", function), "__code__", function)
    if not isinstance(code, CodeType):
        return repr(function)
    return f"{code.co_filename}, line {line or code.co_firstlineno}, in {code.co_name}"


def fault(error: BaseException) -> str:
    """One line: what was raised, and where in the author's code."""
    if isinstance(error, Slip):
        return str(error)
    frames = _authors_frames(error.__traceback__)
    what = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, AttributeError) and type(error.obj).__name__ == "Card":
        traits = getattr(error.obj, "traits", ())
        what = f"AttributeError: card {error.obj}: {unknown('trait', error.name, traits)}"
    what += "".join(f"; {advice}" for words, advice in _ADVICE.items() if words in what)
    if isinstance(error, SyntaxError) or not frames:
        return what
    return f"{where(frames[-1].tb_frame.f_code, frames[-1].tb_lineno)}: {what}"


def game_error(error: Exception, doing: str) -> GameError:
    """The error to raise from `error`. If that is the author's, so is all of its traceback."""
    if _is_ours(error):
        from traceback import format_exception

        return EngineError(
            "this looks like a fault in tablekit, and not in the game; please report it\n"
            f"  while {doing}\n{''.join(format_exception(error)).rstrip()}"
        )
    report = GameError(f"{fault(error)}\n  while {doing}")
    trimmed = None
    for frame in reversed(_authors_frames(error.__traceback__)):
        trimmed = TracebackType(trimmed, frame.tb_frame, frame.tb_lasti, frame.tb_lineno)
    error.__traceback__ = trimmed
    return report


class Blaming:
    """A block in which any error that is not ours is raised as its report."""

    __slots__ = ("_doing", "_report")

    def __init__(self, report: Callable[[Exception, str], GameError], doing: str) -> None:
        self._report, self._doing = report, doing

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Exception) and not isinstance(error, TablekitError):
            raise self._report(error, self._doing) from error


@contextmanager
def forgiving() -> Iterator[None]:
    """A block that tries the game's code on a deal which it might never come to, and so break."""
    try:
        yield
    except Exception as error:
        if isinstance(error, Interruption):
            raise


def _is_ours(error: Exception) -> bool:
    """Whether our code has failed by itself. What it raises on purpose is meant for the author."""
    last = error.__traceback__
    if not last or isinstance(error, Interruption) or _authors_frames(last):
        return False
    while last.tb_next:
        last = last.tb_next
    is_raised = last.tb_frame.f_code.co_code[last.tb_lasti] == opmap["RAISE_VARARGS"]
    return isinstance(error, AssertionError) or not is_raised


def is_authors(frame: FrameType) -> bool:
    """Whether a frame runs a game's own code, and not ours or a library's."""
    if frame.f_code.co_filename.startswith((_FRAMEWORK, "<attrs", "<tablekit")):
        return False
    return str(frame.f_globals.get("__name__")).partition(".")[0] not in _LIBRARIES


def _authors_frames(traceback: TracebackType | None) -> list[TracebackType]:
    frames = []
    while traceback:
        if is_authors(traceback.tb_frame):
            frames.append(traceback)
        traceback = traceback.tb_next
    return frames
