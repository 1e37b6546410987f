"""How much a game's own code does for one move, counted so that no machine can change it."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from inspect import CO_COROUTINE, CO_GENERATOR
from random import Random
from types import FrameType

from tablekit import Game, GameError, Match
from tablekit.bots.dead_ends import DeadEnds
from tablekit.core.blame import is_authors

_MOST_COUNTED, _COUNTED_AHEAD, _MOST_CALLS = 30, 12, 50_000
_APART = 7
"""Counting is slow, so one move in so many is counted."""
_INLINED = ("<listcomp>", "<dictcomp>", "<setcomp>")
"""Versions of Python differ in whether these are calls, and in how they end a generator."""


def practice_match(game: Game, seed: int) -> Match:
    """A new match as an onlooker imagines it, which owes nothing to anyone's private list."""
    return game.start(seed).sample(None, seed)


@lru_cache(maxsize=256)
def calls_a_move(game: Game) -> float:
    """The calls to and from a game's code, for each move of one fixed stretch of random play."""
    with suppress(GameError):
        return _mean_calls(practice_match(game, 0), _MOST_COUNTED, partial(practice_match, game))
    return 0


def calls_ahead(sample: Match) -> float:
    """The same for the moves that follow a position. The sample is played on."""
    return _mean_calls(sample, _COUNTED_AHEAD, lambda _: None)


def _mean_calls(first: Match, most: int, another: Callable[[int], Match | None]) -> float:
    counter, rng, counted = _CallCounter(), Random(0), 0
    match: Match | None = first
    with DeadEnds():
        for made in range(most * _APART):
            if not match or counter.calls > _MOST_CALLS:
                break
            if made % _APART == _APART // 2:
                luck, counted = rng.random(), counted + 1
                _move(match.copy(), luck)  # Or the count would depend on what the game has cached.
                with counter:
                    _move(match, luck)
            else:
                _move(match, rng.random())
            match = match if match.to_act else another(made)
    return counter.calls / max(counted, 1)


def _move(match: Match, luck: float) -> None:
    for seat in match.to_act[:1]:
        if moves := match.legal_moves(seat):
            match.play(seat, moves[int(luck * len(moves))])


class _CallCounter:
    """A block in which calls are counted."""

    def __init__(self) -> None:
        self.calls = 0

    def __enter__(self) -> None:
        self._earlier = sys.gettrace()
        sys.settrace(self._note)

    def __exit__(self, *_: object) -> None:
        sys.settrace(self._earlier)

    def _note(self, frame: FrameType, *_: object) -> None:
        code = frame.f_code
        if not (code.co_flags & (CO_GENERATOR | CO_COROUTINE) or code.co_name in _INLINED):
            if frame.f_globals.get("__name__", "").startswith("tablekit."):
                frame = frame.f_back or frame
            self.calls += is_authors(frame)
