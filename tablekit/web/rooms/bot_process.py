"""A process in which bots think. It keeps the matches that it is asked about, and catches up."""

import os
import pickle
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import repeat
from math import inf
from types import FrameType
from typing import BinaryIO, NamedTuple

from tablekit.core.internal import rulebook
from tablekit.core.players import Player
from tablekit.driver.coaching import Advice, advising
from tablekit.driver.driver import Driver
from tablekit.driver.watchdog import Watchdog
from tablekit.web.rooms.rule_threads import place_of

MatchKey = tuple[str, int]
"""A table's code, and the number of a match there."""
SIZE_BYTES = 4


class Errand(NamedTuple):
    """A move to choose, with whatever the process does not yet know of the match."""

    key: MatchKey
    opening: bytes | None
    """The arguments of a new driver, pickled."""
    steps: list[tuple[int, str | None, tuple[Player, ...]]]
    players: tuple[Player, ...]
    seat: int
    forget: list[MatchKey]
    seconds_for_rules: float
    wants_advice: bool = False
    """On the whole match, in place of a move."""


class BotChoice(NamedTuple):
    """The move or advice, or else the `error`, or else the place at which a rule is `looping`."""

    move: str = ""
    warning: str = ""
    error: str = ""
    looping: str = ""
    advice: Advice | None = None


def framed(message: Errand | BotChoice) -> bytes:
    """A message as it goes down a pipe."""
    content = pickle.dumps(message)
    return len(content).to_bytes(SIZE_BYTES) + content


def main() -> None:
    """Answer errands from standard input, until the server closes it."""
    import psutil  # A published site has none.

    errands, choices = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a game prints must not get into the pipe.
    with suppress(psutil.Error):  # People's moves come before bots' thoughts.
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))
    drivers: dict[MatchKey, Driver] = {}
    server = psutil.Process(os.getppid())

    def call_of_a_rule() -> FrameType | None:
        """A bot may think for long, but no one call of the engine may stay in a game's code."""
        if not server.is_running():
            os._exit(0)
        call = _call_of_the_engine(frame := watchdog.frame())
        return call if call and place_of(frame, call) else None

    def give_up(frame: FrameType | None) -> None:
        _send(choices, BotChoice(looping=place_of(frame)))
        os._exit(0)

    with Watchdog(inf, call_of_a_rule, give_up) as watchdog:
        while size := int.from_bytes(errands.read(SIZE_BYTES)):
            errand: Errand = pickle.loads(errands.read(size))
            watchdog.seconds = errand.seconds_for_rules
            try:
                choice = chosen(drivers, errand)
            except Exception as error:  # Whatever a stranger's bot raises.
                drivers.pop(errand.key, None)
                choice = BotChoice(error=str(error) or type(error).__name__)
            _send(choices, choice)


def chosen(drivers: dict[MatchKey, Driver], errand: Errand) -> BotChoice:
    """The move for an errand, once the `drivers` that are kept have caught up with it."""
    for key in errand.forget:
        drivers.pop(key, None)
    if errand.opening:
        drivers[errand.key] = Driver(*pickle.loads(errand.opening))
    driver = drivers[errand.key]
    for seat, move, driver.players in errand.steps:
        driver.apply(seat, move, is_recorded=True)
    driver.players = errand.players
    prepare = rulebook(driver.game).bots.prepare
    warning = _warning_of(prepare) if prepare else ""
    if errand.wants_advice:
        return BotChoice(advice=_advice_so_far(driver, errand.seat))
    return BotChoice(str(driver.job(errand.seat)()), warning)


def _advice_so_far(driver: Driver, seat: int) -> Advice:
    """It is worked out a little at each asking, so that the tables' bots never wait long."""
    try:
        return next(_coach(driver, seat, len(driver.match.history)))
    except Exception:
        _coach.cache_clear()  # A generator that has failed is spent.
        raise


@lru_cache(maxsize=8)
def _coach(driver: Driver, seat: int, moves: int) -> Iterator[Advice]:
    for advice in advising(driver, seat):
        yield from repeat(advice) if advice.progress == 1 else [advice]


@lru_cache(maxsize=256)
def _warning_of(prepare: Callable[[], object]) -> str:
    """What a game says as it gets its bots ready, which each of its tables should hear."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        prepare()
    return " ".join(str(each.message) for each in caught if each.category is UserWarning)


def _send(choices: BinaryIO, choice: BotChoice) -> None:
    try:
        choices.write(framed(choice))
        choices.flush()
    except OSError:  # The server has gone.
        os._exit(0)


def _call_of_the_engine(frame: FrameType | None) -> FrameType | None:
    outermost = None
    while frame:
        if frame.f_globals.get("__package__") == "tablekit.core.play":
            outermost = frame
        frame = frame.f_back
    return outermost
