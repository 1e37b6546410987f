"""What the table remembers between runs. It does without a file that it cannot read or write."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Self

import attrs

from tablekit.files.paths import data_directory

PACES = {"slow": 2.0, "steady": 1.0, "quick": 0.4, "instant": 0.0}
"""The seconds that each move of a bot is left on the table."""


def _is_terminal_light() -> bool:
    """Some terminals tell their colours, as in `0;15`; the last is the background."""
    return os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")


@attrs.define
class Preferences:
    """`light` is None until someone chooses. `known` are the games whose rules have been shown."""

    pace: str = "steady"
    light: bool | None = None
    known: list[str] = attrs.field(factory=list)

    @classmethod
    def read(cls) -> Self:
        """The stored preferences, with the default for any that makes no sense."""
        found = cls()
        with suppress(OSError, ValueError, RecursionError):
            stored = json.loads(_path().read_bytes())
            stored = stored if isinstance(stored, dict) else {}
            if isinstance(pace := stored.get("pace"), str) and pace in PACES:
                found.pace = pace
            if isinstance(light := stored.get("light"), bool):
                found.light = light
            if isinstance(known := stored.get("known"), list):
                found.known = [name for name in known if isinstance(name, str)]
        return found

    @property
    def is_light(self) -> bool:
        """Whether to use the light colours."""
        return _is_terminal_light() if self.light is None else self.light

    def write(self) -> None:
        """Store them, if that can be done."""
        with suppress(OSError):
            _path().parent.mkdir(parents=True, exist_ok=True)
            _path().write_text(json.dumps(attrs.asdict(self)), encoding="utf-8")


def _path() -> Path:
    return data_directory() / "preferences.json"
