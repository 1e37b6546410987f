"""JSON in and out. The fields of a browser's message are the keyword arguments of a function."""

from collections.abc import Callable, Mapping
from functools import cache
from inspect import signature
from typing import Any

import msgspec

from tablekit.core.errors import BadInput
from tablekit.files.records import as_record


def encoded(frame: object) -> str:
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
    return msgspec.structs.asdict(as_record(given, _message_for(function), "the field"))


@cache
def _message_for(function: Callable[..., Any]) -> type[msgspec.Struct]:
    fields = [
        (name, each.annotation, msgspec.NODEFAULT if each.default is each.empty else each.default)
        for name, each in signature(function).parameters.items()
        if each.kind is each.KEYWORD_ONLY
    ]
    return msgspec.defstruct("Message", fields, kw_only=True, forbid_unknown_fields=True)
