"""Which of the thousands of inputs that a game offers the network reads, and how loud each is."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from tablekit.bots.network.file import Scaled
from tablekit.bots.network.numbers import Vector

MOST_FOR_A_POSITION, MOST_FOR_AN_OPTION = 512, 224
LEAST_SPREAD = 0.5
"""A rare input is not blown up to the size of a common one."""


def position_inputs(names: Sequence[str], rows: Vector, before: Scaled) -> Scaled:
    """Good play empties piles and comes to own cards that random play never touches."""
    essential = [
        at
        for at, name in enumerate(names)
        if name.endswith(("/size#0", "/number#0")) or name.startswith("all:+0/cards|card=")
    ]
    return _chosen(names, rows, before, MOST_FOR_A_POSITION, essential[: MOST_FOR_A_POSITION // 4])


def option_inputs(names: Sequence[str], rows: Vector, before: Scaled) -> Scaled:
    """Good play matches cards to piles in ways that random play seldom chances on."""
    piles = {names[at].rpartition("|")[2] for at in _varied(rows)}
    essential = [
        at
        for at, name in enumerate(names)
        if re.fullmatch(r"card\|same .*/cards", name) and name.rpartition("|")[2] in piles
    ]
    return _chosen(names, rows, before, MOST_FOR_AN_OPTION, essential[: MOST_FOR_AN_OPTION // 2])


def _chosen(
    names: Sequence[str], rows: Vector, before: Scaled, most: int, essential: Sequence[int]
) -> Scaled:
    """Those from `before` that the game still has, and others that vary and repeat no other."""
    offered = set(names)
    scaled = zip(before.names, before.means, before.spreads, strict=True)
    chosen = {name: (mean, spread) for name, mean, spread in scaled if name in offered}
    means, spreads, varied = rows.mean(0, dtype=float), rows.std(0, dtype=float), _varied(rows)
    # Columns that rise and fall together have the same shadow in a random direction.
    direction = np.random.default_rng(0).normal(size=len(rows))
    shadows = abs((direction - direction.mean()) @ rows[:, varied] / spreads[varied]).round(6)
    shadow = dict(zip(varied, shadows.tolist(), strict=True))
    taken = {shadow[at] for at in shadow if names[at] in chosen}
    room = min(max(most, len(chosen) + most // 8), 2 * most)
    families = Counter(_family(names[at]) for at in {*varied, *essential})
    for at in [*essential, *sorted(shadow, key=lambda at: -_promise(names[at], spreads[at]))]:
        is_new = names[at] not in chosen and (at in essential or shadow[at] not in taken)
        if is_new and len(chosen) < room:
            taken.add(shadow.get(at, 0))
            spread = max(spreads[at], LEAST_SPREAD, abs(means[at]) / 4 * (at in essential))
            # Thirteen inputs that count each rank are together as loud as one that adds up points.
            spread *= families[_family(names[at])] ** 0.5
            chosen[names[at]] = round(float(means[at]), 3), round(float(spread), 3)
    return Scaled(
        tuple(chosen),
        tuple(float(mean) for mean, _ in chosen.values()),
        tuple(float(spread) for _, spread in chosen.values()),
    )


def _varied(rows: Vector) -> list[int]:
    return [int(at) for at in np.flatnonzero(rows.min(0) < rows.max(0))]


def _family(name: str) -> str:
    """What the inputs for each value of one thing have in common, as `hand/cards|rank=`."""
    return name if name.count("|") > 1 else re.sub(r"[=#][^|]*$", "=", name)


def _promise(name: str, spread: float) -> float:
    """Which inputs to keep, where there are too many: common ones, and those nearest the seat."""
    is_plain = "#" in name or name.startswith("phase=")
    is_near = "=" not in name and bool(re.search(r":\+0/cards|all:|begun|target|source", name))
    is_text, is_one_card = "/text#" in name, "|card=" in name
    return min(spread, 0.5) * (1 + 9 * is_plain + 2 * is_near) / (1 + is_one_card + 4 * is_text)
