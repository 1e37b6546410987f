"""Saves from before rules and triggers were in force without a hook to list them.

Such a save does not say whether its game had those hooks, so its moves must tell.
"""

import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.metadata import distribution
from itertools import accumulate

from msgspec import UNSET
from msgspec.structs import replace

from tablekit import Game, Match, TablekitError
from tablekit.core.internal import files_of, repeat_take_back, unlisted_of
from tablekit.core.randomness import match_seed
from tablekit.core.text import listed
from tablekit.saves.format import Entry, Header


def as_played(
    header: Header,
    load: Callable[[Header], Game],
    entries: Callable[[], Iterable[Entry]],
    number: int = 1,
) -> Game:
    """The game of some entries, which begin with match `number` of their series.

    A rule stays in force if the moves keep to it. A trigger can change a match and refuse no
    move, so it is in force only if they cannot be replayed without it.
    """
    game = load(header)
    if header.ignores is not UNSET:
        return game
    # The games that come with tablekit always had the hooks.
    found, ours = unlisted_of(game), distribution("tablekit-cards").entry_points.names
    others = [name for name in found.rules if name not in ours or name in files_of(game)]
    triggers = tuple(each for name in others for each in found.triggers[name])
    rules = [found.rules[name] for name in reversed(others) if found.rules[name]]
    for ignores in accumulate(rules, initial=triggers) if rules or triggers else ():
        with suppress(TablekitError):
            earlier = load(replace(header, ignores=ignores)) if ignores else game
            if _replays(earlier, header, entries(), number):
                if ignores:
                    problem = f"this match began without the {listed(ignores)}, and stays so"
                    warnings.warn(problem, stacklevel=1)
                return earlier
    return game


def was_stuck(header: Header, match: Match) -> bool:
    """Whether a solitaire that was stored as over must be given up, to end as it did.

    In the release that wrote such saves, a card could have no move because its equal had none.
    """
    return header.ignores is UNSET and header.seats == 1 and not match.result


def _replays(game: Game, header: Header, entries: Iterable[Entry], number: int) -> bool:
    match = game.start(match_seed(header.seed, number))
    for entry in entries:
        if match.result and header.best_of:
            match = game.start(match_seed(header.seed, number := number + 1))
        if entry.move is None:
            repeat_take_back(match, entry.seat)
        else:
            match.play(entry.seat, entry.move)
        summary = entry.note and entry.note.summary
        if (entry.over and not match.result) or (summary and summary.scores != match.scores):
            return False
    return True
