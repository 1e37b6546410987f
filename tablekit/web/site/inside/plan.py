"""What `publish` tells a site about its games."""

import os
from pathlib import Path

from msgspec import Struct, json


class SitePlan(Struct, frozen=True):
    """Installed games are not in it: they are found by their entry points, as anywhere."""

    files: list[tuple[str, str | None]]
    """Each plugin that is a file, and the game that it is for if it is a house rule."""
    in_force: list[str]
    """The house rules that a new table starts with."""
    editions: dict[str, str]
    """For each game, a digest of its code and cards."""
    folder: str
    """Where `publish` was run, if that was a game's folder, as it may open files by name alone."""


def taken_up() -> SitePlan:
    """Read this site's plan, and work in its folder from now on."""
    plan = json.decode((Path.home() / "plan.json").read_bytes(), type=SitePlan)
    os.chdir(Path.home() / plan.folder)
    return plan
