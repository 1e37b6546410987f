"""What the table remembers between runs. It does without a file that it cannot read or write."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec

from tablekit.files.disk import kept
from tablekit.files.paths import data_directory

PACES = {"slow": 2.0, "steady": 1.0, "quick": 0.4, "instant": 0.0}
"""The seconds that each move of a bot is left on the table."""


class Preferences(msgspec.Struct):
    """`light` is None until someone chooses. `known` are the games whose rules have been shown."""

    pace: str = "steady"
    light: bool | None = None
    known: list[str] = msgspec.field(default_factory=list)

    @classmethod
    def read(cls) -> Self:
        """The stored preferences or, if they make no sense, the defaults."""
        with suppress(OSError, ValueError, RecursionError):
            found = msgspec.json.decode(_path().read_text("utf-8-sig"), type=cls)
            if found.pace in PACES:
                return found
        return cls()

    @property
    def is_light(self) -> bool:
        """Whether to use the light colours."""
        # Some terminals tell their colours, as in `0;15`; the last is the background.
        background = os.environ.get("COLORFGBG", "").rpartition(";")[2]
        return background in ("7", "15") if self.light is None else self.light

    def write(self) -> None:
        """Store them, if that can be done."""
        kept(_path(), msgspec.json.encode(self))


def _path() -> Path:
    return data_directory() / "preferences.json"
