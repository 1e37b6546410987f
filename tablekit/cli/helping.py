"""`--help` without Typer's notation for programmers, such as `<str>` and `[1<=x<=999]`."""

import re
from typing import Any

from typer.core import TyperCommand

_TYPE = re.compile(r" <[^|]+>$")
_RANGE = re.compile(r"  \[[\d<=>]*x[\d<=>]+\]$|; [\d<=>]*x[\d<=>]+(?=\]$)")
_HEADINGS = {"argument": "Arguments", "option": "Options"}


class PlainCommand(TyperCommand):
    """A number out of range is still refused, with the range."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [piece.strip("{").replace("}", "") for piece in super().collect_usage_pieces(ctx)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        for kind, heading in _HEADINGS.items():
            params = [each for each in self.get_params(ctx) if each.param_type_name == kind]
            if rows := [row for each in params if (row := each.get_help_record(ctx))]:
                with formatter.section(heading):
                    formatter.write_dl([(_TYPE.sub("", a), _RANGE.sub("", b)) for a, b in rows])
