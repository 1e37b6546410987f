"""Where the cursor goes among the spots on the screen."""

from collections.abc import Mapping, Sequence

from textual.geometry import Region

from tablekit.display.choosing.taps import Spot, Tap
from tablekit.display.scene.scenes import Scene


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


def resting_place(
    allowed: Mapping[Spot, Tap],
    regions: Mapping[Spot, Region],
    scene: Scene,
    last: Spot | None,
    was: Region | None,
) -> Spot | None:
    """Where the cursor is most useful once the choices have changed. It `was` at `last`."""
    buttons = {tap.moves for spot, tap in allowed.items() if spot.kind == "action" and tap.moves}
    onward = [
        spot
        for spot, tap in allowed.items()
        if not (spot.kind == "dial" or tap.look == "chosen")
        and not (spot.kind == "stack" and tap.moves in buttons)
    ]
    placed = [spot for spot in onward if spot.is_on_table]
    best = [spot for spot in placed if allowed[spot].look != "lesser"]
    if not best and (main := [spot for spot in onward if allowed[spot].look == "main"]):
        return main[0]
    if last in onward and last and (last.kind != "action" or not placed):
        return last
    if placed and was and last and last.kind == "card":
        return nearest({spot: regions[spot] for spot in best or placed}, was)
    held = {stack.key for area in (scene.own.areas if scene.own else ()) for stack in area.stacks}
    return min(best or placed or onward, key=lambda spot: spot.stack not in held, default=None)
