"""JSON in and out. The fields of a browser's message are the keyword arguments of a function."""

from collections.abc import Callable, Mapping
from functools import cache
from inspect import Parameter, signature
from typing import Any

import msgspec

from tablekit.core.errors import BadInput, unknown


def encoded(frame: Mapping[str, Any]) -> str:
    """A frame as JSON."""
    return msgspec.json.encode(frame).decode()


def parsed(text: str | bytes) -> dict[str, Any]:
    """The JSON object in a message."""
    try:
        message = msgspec.json.decode(text)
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
        try:
            msgspec.convert(value, wanted[name].annotation)
        except msgspec.ValidationError:
            raise BadInput(f"the field {name!r} is of the wrong type") from None
    for name, parameter in wanted.items():
        if name not in given and parameter.default is Parameter.empty:
            raise BadInput(f"the field {name!r} is missing")
    return given


@cache
def _keywords(function: Callable[..., Any]) -> dict[str, Parameter]:
    parameters = signature(function).parameters.items()
    return {name: each for name, each in parameters if each.kind is Parameter.KEYWORD_ONLY}
