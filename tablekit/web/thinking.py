"""Bots think in other processes, where a long thought holds neither the GIL nor the server."""

import faulthandler
import json
import logging
import sys
from contextlib import suppress
from functools import cache, lru_cache
from random import choice

import anyio
import attrs
import psutil
from anyio import to_process

from tablekit.bots.roster import suggest
from tablekit.core.game import Game
from tablekit.core.match import Match
from tablekit.core.options import as_json
from tablekit.core.players import printable
from tablekit.core.randomness import derive
from tablekit.plugins.loading import load

_log = logging.getLogger(__name__)


@attrs.frozen
class Question:
    """A bot's decision, in a form that another process can take up."""

    sources: tuple[str, ...]
    """The game and then its house rules."""
    seats: int
    options: str
    seed: int
    moves: tuple[tuple[int, str], ...]
    seat: int
    bot: str
    people: tuple[int, ...]


@attrs.frozen
class Thinkers:
    """The worker processes. They start when they are needed, and tables queue for them in turn."""

    most: int
    _queue: anyio.Semaphore = attrs.field(init=False)
    _workers: anyio.CapacityLimiter = attrs.field(init=False)

    @_queue.default
    def _wait_outside_the_time_limit(self) -> anyio.Semaphore:
        return anyio.Semaphore(self.most)

    @_workers.default
    def _allow_more_than_one_a_core(self) -> anyio.CapacityLimiter:
        return anyio.CapacityLimiter(self.most)

    async def move(self, match: Match, question: Question, seconds: float) -> str:
        """A legal move: the bot's, or one at random if the bot fails or runs out of time."""
        legal = match.legal_moves(question.seat)
        if len(legal) == 1:
            return str(legal[0])
        try:
            async with self._queue:
                with anyio.fail_after(seconds):
                    move = await to_process.run_sync(
                        _answer, question, seconds, cancellable=True, limiter=self._workers
                    )
            if move in legal:
                return move
            cause = "its game's file has changed; restart the server"
        except TimeoutError:
            cause = f"it took over {seconds:g} seconds"
        except Exception as error:  # Whatever a stranger's bot raises, or its worker dies of.
            cause = printable(str(error)) or type(error).__name__
        _log.warning("a move was made at random for the bot %s: %s", question.bot, cause)
        return str(choice(legal))


def question_of(
    match: Match, sources: tuple[str, ...], seat: int, bot: str, people: tuple[int, ...]
) -> Question:
    """What a worker needs to rebuild a match. The bot is given its seat's view alone, as ever."""
    assert match.seed is not None, "a table's match never starts from a position"
    moves = tuple((mover, str(move)) for _, mover, move in match._moves())
    options = json.dumps(as_json(match.game.options))
    return Question(sources, match.game.seats, options, match.seed, moves, seat, bot, people)


def _answer(question: Question, seconds: float) -> str:
    _give_way()
    # The server stops a worker that takes too long. This is for when the server has been killed.
    faulthandler.dump_traceback_later(seconds + 1, exit=True)
    try:
        match = _game(question.sources, question.seats, question.options).start(question.seed)
        for seat, move in question.moves:
            match.play(seat, move)
        seed = derive(question.seed, "bots")
        return str(suggest(match, question.seat, question.bot, seed, people=question.people))
    finally:
        faulthandler.cancel_dump_traceback_later()


@lru_cache(maxsize=16)
def _game(sources: tuple[str, ...], seats: int, options: str) -> Game:
    return load(sources[0], seats, json.loads(options), sources[1:])


@cache
def _give_way() -> None:
    """People's moves come before bots' thoughts."""
    with suppress(psutil.Error):
        if sys.platform == "win32":
            psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            psutil.Process().nice(5)
