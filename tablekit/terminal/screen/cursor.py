"""Where the cursor goes among the spots on the screen."""

from collections.abc import Mapping, Sequence

from textual.geometry import Region

from tablekit.terminal.screen.blocks import Spot


def along(spots: Sequence[Spot], cursor: Spot | None, by: int) -> Spot | None:
    """The spot after the cursor, or with -1 the one before, going round at the ends."""
    if not spots:
        return cursor
    return spots[(spots.index(cursor) + by) % len(spots)] if cursor in spots else spots[0]


def across(regions: Mapping[Spot, Region], cursor: Spot | None, by: int) -> Spot | None:
    """The nearest spot below the cursor, or with -1 above it."""
    if cursor is None or cursor not in regions:
        return next(iter(regions), None)
    here = regions[cursor]
    beyond = {
        spot: region
        for spot, region in regions.items()
        if (region.y >= here.bottom if by > 0 else region.bottom <= here.y)
    }
    return nearest(beyond, here) or cursor


def nearest(regions: Mapping[Spot, Region], to: Region) -> Spot | None:
    """The spot that is fewest rows away, and of those the fewest columns."""

    def distance(spot: Spot) -> tuple[int, float]:
        region = regions[spot]
        rows = max(region.y - to.bottom + 1, to.y - region.bottom + 1, 0)
        return rows, abs(region.center[0] - to.center[0])

    return min(regions, key=distance, default=None)
