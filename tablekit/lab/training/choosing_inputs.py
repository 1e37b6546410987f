"""Which of the thousands of inputs that a game offers the network reads, and how loud each is."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from tablekit.bots.network.file import Scaled
from tablekit.bots.network.numbers import Vector

MOST_FOR_A_POSITION, MOST_FOR_AN_OPTION = 256, 208
LEAST_SPREAD = 0.5
"""A rare input is not blown up to the size of a common one."""
LEAST_NEWS = 0.05
"""The share of an input's variance that earlier ones must leave unexplained, unless it is plain."""
MOST_ROWS = 1_500
_OWN = re.compile(r"(all|owned):\+0/cards\|card=")
"""How many a seat has of each card. All are read if it gathers copies of unranked cards."""
_OWN_LOUDNESS = 2
"""One more of a card is a small change, and what it is worth is all that there is to learn."""
_UNMET = re.compile(rf"/(size|number)#0$|^{_OWN.pattern}|^card\|same .*/cards$")
"""Good play empties piles, owns cards and matches them in ways that random play never does."""
_PLAIN = re.compile(r"#\d+$|^phase=|^(all|owned):[^=]*$")
"""Sizes, counters, phases, and the totals of what each seat has."""
_OF_OPTION = re.compile(r"card\||target|source|amount")
"""Random play is too narrow to show which of these good play will need."""
_RETIRED = re.compile(r" ranks on\|")
"""Only a bot that has such inputs already reads them."""
_BY_RANK = re.compile(
    r"""
    ^(?!(card|target|amount)\|) .* \| .* \|  # What a seat has that suits a pile or a counter,
    | ^card\| .* (\d|,.*) \|                 # runs,
    | ^card\| .* \| .* =                     # and a card beside a counter.
    """,
    re.VERBOSE,
)
"""Where cards are not ranked, these are only noise."""
_NEAR = re.compile(r":\+0/cards|all:|last_move|begun|target|source")


def chosen(names: list[str], rows: Vector, before: Scaled, most: int, is_ranked: bool) -> Scaled:
    """Those from `before` that the game still has, and the most promising that add to them."""
    columns = {name: at for at, name in enumerate(names)}
    scaled = zip(before.names, before.means, before.spreads, strict=True)
    kept = {name: (mean, spread) for name, mean, spread in scaled if name in columns}
    rows = rows[:: 1 + len(rows) // MOST_ROWS]
    moments = rows.mean(0), rows.std(0) * (rows.min(0) < rows.max(0))  # Exactly 0 if constant.
    means, spreads = (dict(zip(names, each.tolist(), strict=True)) for each in moments)
    shunned = _RETIRED if is_ranked else _BY_RANK
    names = [name for name in names if not shunned.search(name)]
    varied = [name for name in names if spreads[name]]
    own = [name for name in varied if _OWN.match(name) and not is_ranked]
    own = own if any(rows[:, columns[name]].max() > 1 for name in own) else []
    piles = {name.rpartition("|")[2] for name in varied}
    unmet = [name for name in names if not spreads[name] and _UNMET.search(name)]
    unmet = [n for n in unmet if own or is_ranked or not _OWN.match(n)]
    unmet = [n for n in unmet if not n.startswith("card|") or n.rpartition("|")[2] in piles]
    families = Counter(map(_family, varied + (unmet := unmet[: most // 6])))

    def promise(name: str) -> float:
        """Common ones come first, and those that are nearest the seat and have fewest fellows."""
        how_common = LEAST_SPREAD if _UNMET.search(name) else min(spreads[name], LEAST_SPREAD)
        weight = 10 if _PLAIN.search(name) else 3 if _NEAR.search(name) else 1
        return how_common * weight / float(families[_family(name)] ** 0.5) + (name in kept) * 10

    varied.sort(key=promise, reverse=True)
    least = [1e-4 if _PLAIN.search(n) or _OF_OPTION.match(n) else LEAST_NEWS for n in varied]
    room = min(max(most, len(kept) + most // 8), 2 * most)
    news = _news(rows[:, [columns[name] for name in varied]], least, room)
    for name in (*unmet, *own[: most // 4], *(varied[at] for at in news)):
        if name not in kept and len(kept) < room:
            may_fall = abs(means[name]) / 4 if _UNMET.search(name) else 0
            spread = max(spreads[name], LEAST_SPREAD, may_fall)
            # Thirteen inputs that count each rank are together as loud as one that adds up points.
            spread *= families[_family(name)] ** 0.5 / (_OWN_LOUDNESS if name in own else 1)
            kept[name] = round(means[name], 3), round(spread, 3)
    return Scaled(tuple(kept), *zip(*kept.values(), strict=True))


def _news(rows: Vector, least: Sequence[float], most: int) -> Iterator[int]:
    """The first columns that are not nearly a weighted sum of earlier ones, by Gram-Schmidt."""
    basis, count = np.empty((most, len(rows)), dtype=np.float32), 0
    for at, column in enumerate(np.ascontiguousarray((rows - rows.mean(0)).T)):
        rest = column - (basis[:count] @ column) @ basis[:count]
        if rest @ rest > least[at] * (column @ column):
            basis[count], count = rest / np.linalg.norm(rest), count + 1
            yield at
        if count == most:
            return


def _family(name: str) -> str:
    """What the inputs that tell of one thing have in common, as `hand/cards|rank=`."""
    whose, *rest = name.split("|")
    if rest[1:] and not _OF_OPTION.match(name):
        return f"{whose}||{rest[-1]}"
    return name if rest[1:] else re.sub(r"[=#][^|]*$", "=", name)
