"""Burrows: paths on a grid. The board grows, and its tiles are turned until their edges match."""

from collections.abc import Sequence
from functools import cache

import tablekit as tk
from tablekit import CARD, EVERYONE, OWNER, SEAT, Card, CardIn, Table, action, hookimpl, rule
from tablekit_originals.burrows.about import ABOUT

FIELD = tk.Grid(11, 11, grows=True)
HAND, ANGLES = 3, (0, 90, 180, 270)
SHAPES = {"Den": "N", "Straight": "NS", "Bend": "NE", "Fork": "NES", "Cross": "NESW"}
PLAIN = {"Den": 2, "Straight": 5, "Bend": 9, "Fork": 7, "Cross": 3}
WITH_CARROTS = {"Straight": 3, "Bend": 4, "Fork": 3}
REPEATS_AT = {"NS": 180, "NESW": 90}


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    tiles = [Card("Hole", exits="NESW", carrots=0, emoji="🐇")]
    for shape, copies in PLAIN.items():
        tiles += [Card(shape, exits=SHAPES[shape], carrots=0)] * copies
    for shape, copies in WITH_CARROTS.items():
        name = f"Carrot {shape.lower()}"
        tiles += [Card(name, exits=SHAPES[shape], carrots=1, emoji="🥕")] * copies
    return [tk.Deck(tiles, "bag")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("bag", shown=False),
        tk.Zone("spoil", seen_by=EVERYONE, shown=False),
        tk.Zone("field", grid=FIELD, seen_by=EVERYONE),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Counter("angle", per=CARD, turns=True),
        tk.Counter("left", label="tiles to draw"),
    ]


def deal(table: Table) -> None:
    table.move(table.card("Hole"), table["field", FIELD.middle])
    table.shuffle(table["bag"])
    table.deal(table["bag"], table.every("hand"), HAND)
    table.counters["left"] = len(table["bag"])


def exits(table: Table, tile: Card) -> str:
    return tk.turned(tile.exits, table.counters["angle", tile])


def beside(table: Table, spot: int) -> tuple[dict[str, Card], str]:
    """By a spot's edges: the tiles whose tunnels lead into it, and where it meets earth."""
    tunnels, earth = {}, ""
    for edge, other in FIELD.neighbours(spot).items():
        for tile in table["field", other]:
            if tk.turned(edge, 180) in exits(table, tile):
                tunnels[edge] = tile
            else:
                earth += edge
    return tunnels, earth


@cache
def fitting(edges: str, tunnels: str, earth: str) -> list[int]:
    """The angles at which a tile's tunnels meet all the tunnels, and none of the earth."""
    turns = ((angle, set(tk.turned(edges, angle))) for angle in ANGLES)
    return [angle for angle, own in turns if own.issuperset(tunnels) and own.isdisjoint(earth)]


def points(table: Table, tile: Card, spot: int) -> int:
    joined = beside(table, spot)[0].values()
    return len(joined) * (1 + sum(each.carrots for each in (tile, *joined)))


def end_turn(table: Table, seat: int) -> None:
    table.draw(table["bag"], table["hand", seat])
    table.counters["left"] = len(table["bag"])
    table.pass_turn()


@action(
    tile=CardIn("hand"),
    spot=tk.SlotOf("field"),
    angle=tk.Angle(),
    says="{seat} dug {tile} at {spot}",
)
def dig(table: Table, seat: int, tile: Card, spot: int, angle: int) -> None:
    """Lay a tile that carries on a tunnel."""
    table.move(tile, table["field", spot])
    table.counters["angle", tile] = angle
    table.score(seat, points(table, tile, spot))
    end_turn(table, seat)


@rule(dig, "there is a tile there already", narrows=True)
def is_free(table: Table, seat: int, tile: Card, spots: Sequence[int]) -> list[int]:
    return [spot for spot in spots if not table["field", spot]]


@rule(dig, "no tunnel leads there", narrows=True)
def is_reached(table: Table, seat: int, tile: Card, spots: Sequence[int]) -> list[int]:
    reached: set[int | None] = set()
    for pile in filter(None, table.every("field")):
        reached.update(map(FIELD.neighbours(pile.slot).get, exits(table, pile[-1])))
    return [spot for spot in spots if spot in reached]


@rule(dig, "tunnel must meet tunnel, and earth must meet earth", narrows=True)
def matches(table: Table, seat: int, tile: Card, spot: int, angles: Sequence[int]) -> list[int]:
    tunnels, earth = beside(table, spot)
    return [angle for angle in fitting(tile.exits, "".join(tunnels), earth) if angle in angles]


@rule(dig, "that tile lies just the same at a smaller angle")
def is_least(table: Table, seat: int, tile: Card, spot: int, angle: int) -> bool:
    return angle < REPEATS_AT.get(tile.exits, 360)


@action(tile=CardIn("hand"), says="{seat} threw away {tile}")
def discard(table: Table, seat: int, tile: Card) -> None:
    """Throw a tile away."""
    table.move(tile, table["spoil"])
    end_turn(table, seat)


@rule(discard, "one of your tiles fits")
def is_stuck(table: Table, seat: int) -> bool:
    return not table.can_play(seat, dig)


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [tk.Step(deal), tk.Phase("dig", [dig, discard])]


@hookimpl
def tablekit_rules() -> list[tk.Rule]:
    return [is_free, is_reached, matches, is_least, is_stuck]


def outcome(table: Table) -> tk.Result | None:
    return None if any(table.every("hand")) else table.best()


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
