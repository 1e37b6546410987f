"""Where the cursor goes among the spots on the screen."""

from collections.abc import Mapping, Sequence

from textual.geometry import Region

from tablekit.display.scene.scenes import Scene
from tablekit.terminal.screen.drawing.blocks import Spot
from tablekit.terminal.screen.drawing.choosing import CHANGES, CONFIRM, ON_THE_TABLE, PASS, Draft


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
    allowed: Mapping[Spot, Region],
    draft: Draft,
    scene: Scene,
    last: Spot | None,
    was: Region | None,
) -> Spot | None:
    """Where the cursor is most useful once the choices have changed. It `was` at `last`."""
    if draft.chosen and draft.chosen[0].kind in CHANGES:
        return next(spot for spot in allowed if spot.kind == "edit")
    if PASS in allowed:
        return PASS
    onward = {
        spot: region
        for spot, region in allowed.items()
        if spot.kind not in (*CHANGES, "dial", "resign")
        and not (spot.kind == "action" and spot.nth)
    }
    placed = {s: r for s, r in onward.items() if s.kind in ON_THE_TABLE and s not in draft.chosen}
    if CONFIRM in allowed and not placed:
        return CONFIRM
    if last in allowed and last and (last.kind != "action" or not placed):
        return last
    placed = {s: r for s, r in placed.items() if not _leads_nowhere(draft, s)} or placed
    if placed and was and last and last.kind == "card":
        return nearest(placed, was)
    held = {stack.key for area in (scene.own.areas if scene.own else ()) for stack in area.stacks}
    return min(placed or onward, key=lambda spot: spot.stack not in held, default=None)


def _leads_nowhere(draft: Draft, spot: Spot) -> bool:
    after = draft.choose(spot)
    return isinstance(after, Draft) and bool(after.obstacle)
