"""JSON data as typed records, or the reason why not, in plain words."""

import re
from typing import Any, TypeVar

import msgspec

from tablekit import BadInput
from tablekit.core.text import unknown

T = TypeVar("T", bound=msgspec.Struct)


def as_record(data: Any, kind: type[T], noun: str = "its") -> T:
    """The record that decoded JSON stands for, type for type."""
    try:
        return msgspec.convert(data, kind)
    except ValueError as error:
        cause = str(error)
    if found := re.match(r"(?s)Object contains unknown field `(.*)`", cause):
        raise BadInput(unknown("field", found[1], kind.__struct_fields__))
    if found := re.match(r"Object missing required field `(\w+)`", cause):
        raise BadInput(f"{noun} {found[1]!r} is missing")
    if found := re.search(r"at `.*?\$\.(\w+)", cause):
        raise BadInput(f"{noun} {found[1]!r} is of the wrong type")
    raise BadInput("it is not a JSON object")
