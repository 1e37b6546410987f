"""A wooden board, with streets of thirty holes in fives."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import ceil

import tablekit as tk
from tablekit_classics.cribbage.about import Options
from tablekit_classics.cribbage.counting import JACK, Call

_STREET, _HOLE, _GAP, _ROW, _EDGE = 30, 20, 12, 34, 26


@tk.hookimpl
def tablekit_looks(options: Options) -> tk.Looks:
    zones = {"count": tk.ZoneLook(large=True), "play": tk.ZoneLook(room=6)}
    return tk.Looks(zones=zones | {"peg": _board(options.target)})


def counted(hand: Sequence[tk.Card], starter: tk.Card, calls: Sequence[Call]) -> Iterator[tk.Row]:
    """A hand beside the starter, and a row for each thing in it that scores."""
    five = sorted([*hand, starter], key=lambda card: (card.rank, card.suit))
    yield tk.Row([card for card in five if card is not starter], large=True)
    yield tk.Row([starter], "starter", large=True)
    sets = [some for size in (5, 4, 3, 2) for some in combinations(five, size)]
    fifteens = (some for some in reversed(sets) if sum(map(tk.pip_value, some)) == 15)
    ranks = ([card for card in five if card.rank == rank] for rank in range(1, 14))
    alike, runs = (some for some in ranks if some[1:]), [x for x in sets if x[2:] and tk.is_run(x)]
    total = 0
    for name, points in calls:
        total += points
        groups: list[Sequence[tk.Card]]
        if name == "fifteen":
            name, groups = f"fifteen {total}", [next(fifteens)]
        elif "run" in name:
            name = "a run of " + name.rpartition(" ")[2]
            groups = [some for some in runs if len(some) == len(runs[0])]
        elif name == "a flush":
            groups = [[card for card in five if card.suit == hand[0].suit]]
        elif name == "his nob":
            groups = [[card for card in hand if (card.rank, card.suit) == (JACK, starter.suit)]]
        else:
            groups = [next(alike)]
        yield from (tk.Row(x, name, marked=x, points=points // len(groups)) for x in groups)
    if not calls:
        yield tk.Row(words="nothing", points=0)


def _hole(number: int) -> tuple[int, int]:
    """Where a hole is. The streets run to and fro, and the start is before the first."""
    street, along = divmod(number - 1, _STREET) if number else (0, -1)
    along = _STREET - 1 - along if street % 2 else along
    return _EDGE + _GAP + (along + 1) * _HOLE + along // 5 * _GAP, _EDGE + street * _ROW


def _board(target: int) -> tk.ZoneLook:
    holes = [_hole(number) for number in range(target)]
    streets, (x, y) = ceil((target - 1) / _STREET), holes[-1]
    holes.append((x + (_HOLE + _GAP) * (1 if streets % 2 else -1), y))
    width, height = _hole(_STREET)[0] + _HOLE + _GAP + _EDGE, y + _EDGE
    path = "M" + "L".join(f"{x} {y}" for x, y in holes)
    drilled = "".join(f'<circle cx="{x}" cy="{y}" r="4.5"/>' for x, y in holes)
    board = f"""<svg viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" rx="22" fill="#a9713c"/>
<path d="{path}" fill="none" stroke="#e8c48e" stroke-width="22" stroke-linecap="round"
 stroke-linejoin="round"/>
<circle cx="{holes[-1][0]}" cy="{y}" r="14" fill="#e5484d"/><g fill="#4a2c12">{drilled}</g>
</svg>"""
    points = [(round(x / width, 4), round(y / height, 4)) for x, y in holes]
    return tk.ZoneLook(at="top", backdrop=board, points=points)
