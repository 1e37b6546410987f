"""Checks on a declaration that the builders share."""

from collections.abc import Callable, Iterable
from inspect import CO_VARARGS, CO_VARKEYWORDS, signature
from types import FunctionType
from typing import Any

from tablekit.core.errors import DeclarationError
from tablekit.core.text import unknown


def require(name: str, known: Iterable[str], what: str, where: str) -> None:
    """Refuse a name that is not known."""
    if name not in known:
        raise DeclarationError(f"{where}: {unknown(what, name, known)}")


def by_name(what: str, declared: Iterable[Any]) -> dict[str, Any]:
    """Things by their names, which no two may share."""
    named: dict[str, Any] = {}
    for each in declared:
        if named.setdefault(each.name, each) is not each:
            raise DeclarationError(f"there are two {what} called {each.name!r}")
    return named


def name_of(function: object) -> str:
    """What to call a function in a message."""
    return getattr(function, "__name__", type(function).__name__)


def required_by(function: Callable[..., Any]) -> list[str]:
    """The names of the parameters that a function must be given."""
    if type(function) is FunctionType and not vars(function) and not function.__kwdefaults__:
        code = function.__code__  # `signature` would take longer than a whole move.
        if code.co_flags & (CO_VARARGS | CO_VARKEYWORDS) == 0 == code.co_kwonlyargcount:
            return list(code.co_varnames[: code.co_argcount - len(function.__defaults__ or ())])
    return [
        each.name for each in signature(function).parameters.values() if each.default is each.empty
    ]
