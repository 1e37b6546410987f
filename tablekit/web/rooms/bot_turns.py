"""The moves that a table makes by itself: its bots', and those of people whose time has run out."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable, Container, Sequence
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

import attrs

from tablekit import IllegalMove, Match
from tablekit.bots.turn import stuck
from tablekit.core.internal import DECLINE, QuietQuestion, sealed_round
from tablekit.core.text import printable
from tablekit.display.choosing.forced import is_forced_to_pass
from tablekit.driver.jobs import time_to_speak
from tablekit.web.limits import Limits
from tablekit.web.rooms.live_match import LiveMatch

if TYPE_CHECKING:
    from tablekit.web.rooms.room import Room

_LEAST_WAIT = 0.2
"""Of the time to speak, before the table passes for someone. On average it waits twice that."""
_log = logging.getLogger(__name__)


class _AtRandom(str):
    """A move that was made for a bot that failed."""

    __slots__ = ()


@attrs.define(eq=False)
class BotTurns:
    """One move at a time, and only while someone is connected."""

    room: "Room"
    _standing_in: dict[int, tuple[str, str]] = attrs.field(factory=dict)
    """For a person whom a bot is to move for: at which turn, and what the log is to say."""
    _task: asyncio.Task[None] | None = None
    _timer: asyncio.TimerHandle | None = None
    _has_thought: bool = False
    _warning: str = ""
    _thoughts: list[float] = attrs.field(factory=list)
    """How long each ordinary move took to choose."""
    _salt: float = attrs.field(factory=random.random)

    @property
    def is_busy(self) -> bool:
        """Whether a move is on its way."""
        return self._task is not None

    def reset(self) -> None:
        """A new match has begun."""
        self._standing_in, self._has_thought = {}, False

    def stand_in(self, seat: int, remark: str) -> None:
        """Have a bot finish a person's turn, unless they move first."""
        assert self.room.play, "there are turns only in a match"
        self._standing_in[seat] = (self.room.play.turn(seat), remark)
        self.stir()

    def stir(self) -> None:
        """Look at what is due, now that the table has changed."""
        if self._timer:
            self._timer.cancel()
        if self._task:
            return
        now = monotonic()
        if self._due():
            self._task = asyncio.create_task(self._play_on())
        elif later := [
            at for at in (*self._deadlines().values(), self.room.pacing.until) if at > now
        ]:
            self._timer = asyncio.get_running_loop().call_later(min(later) - now, self.stir)

    async def stop(self) -> None:
        """Give up whatever is being thought about."""
        if task := self._task:
            task.cancel()
            await asyncio.wait([task])

    def _deadlines(self) -> dict[int, float]:
        """When the table moves for each person. Clocks stand still while every player is away."""
        room, play = self.room, self.room.play
        deadlines = room.deadlines()
        if play and (question := play.question):
            # One moment serves for all who have no answer, or the wait would tell how many.
            luck = random.Random(f"{self._salt} {play.number} {play.revision}")
            wait = (1 + luck.expovariate(1)) * _LEAST_WAIT * room.services.limits.to_speak
            moment = min(room.started[seat] for seat in question.seats) + wait
            deadlines = {seat: at for seat, at in deadlines.items() if seat in play.showing.waiting}
            for seat in {*play.driver.people} & {*play.showing.waiting} - {*question.posed.able}:
                deadlines[seat] = min(moment, deadlines.get(seat, moment))
        elif play:
            wait = room.services.limits.before_passing
            deadlines |= {seat: room.started[seat] + wait for seat in _forced_to_pass(play)}
        return deadlines if deadlines and room.has_a_player and not room.fault else {}

    def _due(self) -> Callable[[], Awaitable[None]] | None:
        """What is to be done now, if anything."""
        play = self.room.play
        if not play or not self.room.clients or self.room.fault:
            return None
        if monotonic() < self.room.pacing.until:
            return None
        late = [seat for seat, at in self._deadlines().items() if at <= monotonic()]
        hurried = {s: said for s, (turn, said) in self._standing_in.items() if turn == play.turn(s)}
        if play.question:
            return self._due_quietly(play, play.question, late, hurried)
        for seat in hurried.keys() & play.match.to_act:
            return partial(self._play, play, seat, hurried[seat])
        if (bot := play.driver.bot_to_act()) is not None:
            return partial(self._play, play, bot, "")
        if passing := [seat for seat in _forced_to_pass(play) if seat in late]:
            return partial(self._pass, play, passing[:1])
        for seat in late:
            remark = f"{play.cast.names[seat]} ran out of time, so a bot moved"
            return partial(self._play, play, seat, remark)
        return None

    def _due_quietly(
        self, play: LiveMatch, question: QuietQuestion, late: list[int], hurried: Container[int]
    ) -> Callable[[], Awaitable[None]] | None:
        """People have their say first, and then the bots. The log names none of them."""
        waiting = play.showing.waiting
        people = [seat for seat in waiting if seat in play.driver.people]
        if passing := [s for s in late if question.is_chance or s not in question.posed.able]:
            return partial(self._pass, play, passing)
        seats = [seat for seat in people if seat in late or seat in hurried] if people else waiting
        return partial(self._speak, play, question, seats) if seats else None

    async def _play_on(self) -> None:
        try:
            while due := self._due():
                await due()
        except Exception as error:
            self.room.fail(error)
        finally:
            self._task = None
        self.stir()

    async def _pass(self, play: LiveMatch, seats: list[int]) -> None:
        def change(later: LiveMatch) -> None:
            for seat in seats:
                later.apply(seat, DECLINE)

        async with self.room.lock:
            if self.room.play is play:
                await self.room.advance(change)

    async def _speak(self, play: LiveMatch, question: QuietQuestion, seats: Sequence[int]) -> None:
        """Have bots answer or pass for some seats, all in one wait."""
        pace, players = self.room.services.limits.pace, play.driver.players
        not_before = monotonic() + time_to_speak(self._thoughts, pace)
        while (now := self.room.play) and now.question is question:
            left = [seat for seat in seats if seat in now.showing.waiting]
            if not left or now.driver.players != players:
                return
            able = [seat for seat in left if seat in question.posed.able]
            first = now.driver.bot_to_act()
            seat = first if first is not None and able and first in left else (able or left)[0]
            move = await self._choice(now, seat) if seat in able else DECLINE
            if len(left) == 1 or not (move == DECLINE or question.posed.is_sealed):
                await asyncio.sleep(not_before - monotonic())
            await self._make(now, seat, move, "")

    async def _play(self, play: LiveMatch, seat: int, remark: str) -> None:
        began, limits = monotonic(), self.room.services.limits
        is_hurried = remark or self.room.pacing.is_skipping
        not_before = began + (0 if is_hurried else _pause_before(play, limits))
        move = await self._choice(play, seat)
        self._thoughts.append(monotonic() - began)
        await asyncio.sleep(not_before - monotonic())
        await self._make(play, seat, move, remark)

    async def _make(self, play: LiveMatch, seat: int, move: str, remark: str) -> None:
        """Make a bot's move, unless its seat has gone on without it."""
        room, player = self.room, play.driver.players[seat]

        def change(later: LiveMatch) -> None:
            if isinstance(move, _AtRandom) and not play.question:
                later.remark(f"A bot failed, so {player.name}'s move was made at random", seat)
            elif remark:
                later.remark(remark, seat)
            later.apply(seat, str(move))

        async with room.lock:
            now = room.play
            if not now or (now.turn(seat), now.driver.players[seat]) != (play.turn(seat), player):
                return
            try:
                await room.advance(change)
            except IllegalMove:
                if now is not play:  # A partner has used up what the bot chose.
                    return
                move = await self._at_random(play, seat, "its game went another way in the worker")
                await room.advance(change)
            if not player.bot and room.play and _is_same_turn(now, room.play, seat):
                self.stand_in(seat, "")

    async def _choice(self, play: LiveMatch, seat: int) -> str:
        """The bot's move, or one at random if the bot fails or runs out of time."""
        room, limits = self.room, self.room.services.limits
        seconds = limits.thinking if self._has_thought else limits.first_thinking
        choice = await room.services.bot_workers.choice(room.record.code, play, seat, seconds)
        self._has_thought = True
        if choice.warning and choice.warning != self._warning:
            self._warning = choice.warning
            _log.warning("%s", printable(choice.warning))
            await room.tell(printable(choice.warning), [room.record.host])
        return choice.move or await self._at_random(play, seat, choice.error)

    async def _at_random(self, play: LiveMatch, seat: int, cause: str) -> str:
        move = await self.room.services.ruling(_any_move, play.match.copy(), seat)
        bot = play.driver.players[seat].bot or "that stood in"
        _log.warning("a move was made at random for the bot %s: %s", bot, printable(cause))
        return _AtRandom(move)


def _forced_to_pass(play: LiveMatch) -> list[int]:
    """Someone who has just taken a move back is left to take back more."""
    if play.steps and play.steps[-1].stored.move is None:
        return []
    people = play.driver.people
    return [
        seat
        for seat, known in play.controls.items()
        if seat in people and is_forced_to_pass(play.match, seat, known.controls, people)
    ]


def _pause_before(play: LiveMatch, limits: Limits) -> float:
    """The least that a bot's move takes."""
    if sealed_round(play.match) is not None:
        return 0
    may_take_back = any(known.controls.taken for known in play.controls.values())
    return limits.second_thoughts if may_take_back else limits.pace


def _is_same_turn(before: LiveMatch, after: LiveMatch, seat: int) -> bool:
    """Whether a seat is still in the middle of its turn. A game for one is not all one turn."""
    if (before.question and before.question.is_chance) or after.driver.game.seats == 1:
        return False
    if after.question:
        return after.waited_for == (seat,)
    if seat not in after.waited_for or sealed_round(after.match) != sealed_round(before.match):
        return False
    return not after.showing.match.pauses(None, before.showing.match.log_length)


def _any_move(match: Match, seat: int) -> str:
    if not (legal := match.legal_moves(seat)):
        raise stuck(match, seat)
    return str(random.choice(legal))
