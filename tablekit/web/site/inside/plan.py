"""What `publish` tells a site about its games."""

from msgspec import Struct


class SitePlan(Struct, frozen=True):
    """Installed games are not in it: they are found by their entry points, as anywhere."""

    files: list[tuple[str, str | None]]
    """Each plugin that is a file, and the game that it is for if it is a house rule."""
    in_force: list[str]
    """The house rules that a new table starts with."""
    editions: dict[str, str]
    """For each game, a digest of its code and cards."""
