"""Reading a browser's message. Its fields are the keyword arguments of a function."""

import json
from collections.abc import Callable, Mapping
from functools import cache
from inspect import Parameter, signature
from types import UnionType
from typing import Any, get_args, get_origin

from tablekit.core.errors import BadInput, quoted, unknown


def parsed(text: str | bytes) -> dict[str, Any]:
    """The JSON object in a message."""
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise BadInput("a message must be a JSON object")
    return message


def fields_for(function: Callable[..., Any], given: Mapping[str, Any]) -> Mapping[str, Any]:
    """The fields, once they are known to be just what the function takes, type for type."""
    wanted = _keywords(function)
    for name, value in given.items():
        if name not in wanted:
            raise BadInput(unknown("field", name, wanted))
        if not _fits(value, wanted[name].annotation):
            raise BadInput(f"the field {quoted(name)} is of the wrong type")
    for name, parameter in wanted.items():
        if name not in given and parameter.default is Parameter.empty:
            raise BadInput(f"the field {name!r} is missing")
    return given


@cache
def _keywords(function: Callable[..., Any]) -> dict[str, Parameter]:
    parameters = signature(function).parameters.items()
    return {name: each for name, each in parameters if each.kind is Parameter.KEYWORD_ONLY}


def _fits(value: Any, hint: Any) -> bool:
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind is UnionType:
        return any(_fits(value, part) for part in parts)
    if type(value) is not kind:
        return False
    items = value.values() if kind is dict else value if kind is list else ()
    return all(_fits(item, parts[-1]) for item in items)
