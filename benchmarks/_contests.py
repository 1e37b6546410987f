"""Playing one bot against another, on every core, for the benchmarks of strength."""

import os
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ProcessPoolExecutor
from statistics import fmean, stdev
from time import process_time
from typing import Any

import tablekit


def trial(
    match: tablekit.Match, own: Collection[int], bot: Any, rival: Any, seed: int
) -> tuple[tablekit.Result, float]:
    """Play it out with `bot` in its own seats. Gives the result, and that bot's slowest move."""
    slowest = 0.0
    while match.to_act:
        seat, began = match.to_act[0], process_time()
        match.play(seat, tablekit.suggest(match, seat, bot if seat in own else rival, seed))
        slowest = max(slowest, (process_time() - began) * (seat in own))
    assert match.result
    return match.result, slowest


def many(work: Callable[[int], Any], count: int) -> list[Any]:
    """The work for each number below `count`, on every core or on `JOBS`."""
    with ProcessPoolExecutor(int(os.environ.get("JOBS", 0)) or None) as pool:
        return list(pool.map(work, range(count), chunksize=1 + count // 100))


def mean(values: Sequence[float], form: str) -> str:
    """A mean with its 95% interval."""
    margin = 1.96 * stdev(values) / len(values) ** 0.5
    return f"{fmean(values):{form}} ± {margin:{form.lstrip('+')}}"
