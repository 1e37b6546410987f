"""The moves that a table makes by itself: its bots', and those of people whose time has run out."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

import attrs

from tablekit.bots.turn import stuck
from tablekit.core.errors import IllegalMove
from tablekit.core.internal import DECLINE, asking, sealed_round
from tablekit.core.play.match import Match
from tablekit.core.text import printable
from tablekit.web.limits import Limits
from tablekit.web.rooms.live_match import LiveMatch

if TYPE_CHECKING:
    from tablekit.web.rooms.room import Room

_PACES_A_PAUSE = 2
_log = logging.getLogger(__name__)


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
        elif later := [at for at in self._deadlines().values() if at > now]:
            self._timer = asyncio.get_running_loop().call_later(min(later) - now, self.stir)

    async def stop(self) -> None:
        """Give up whatever is being thought about."""
        if task := self._task:
            task.cancel()
            await asyncio.wait([task])

    def _deadlines(self) -> dict[int, float]:
        """Clocks stand still while every player is away."""
        room = self.room
        deadlines = room.play.driver.deadlines() if room.play and not room.fault else {}
        return deadlines if deadlines and room.has_a_player else {}

    def _due(self) -> Callable[[], Awaitable[None]] | None:
        """What is to be done now, if anything."""
        play = self.room.play
        if not play or not self.room.clients or self.room.fault:
            return None
        to_act, asked, deadlines = play.match.to_act, asking(play.match), self._deadlines()
        late = [seat for seat, at in deadlines.items() if at <= monotonic()]
        # Only those who could answer are ever moved for, so the log must not say who they were.
        is_quiet = asked and asked.is_optional
        for seat, (turn, remark) in self._standing_in.items():
            if turn == play.turn(seat) and seat in to_act:
                return partial(self._play, play, seat, "" if is_quiet else remark)
        if asked and asked.is_chance and deadlines:
            if passing := [seat for seat in late if seat in to_act]:
                return partial(self._close_chance, play, passing)
            # A bot that spoke early would show one person that the others could not have.
            if asked.is_telling and not late and len(play.driver.people) > 1:
                return None
        if (bot := play.driver.bot_to_act()) is not None:
            return partial(self._play, play, bot, "")
        for seat in (seat for seat in late if seat in to_act):
            remark = f"{play.cast.names[seat]} ran out of time, so a bot moved"
            return partial(self._play, play, seat, "" if is_quiet else remark)
        return None

    async def _play_on(self) -> None:
        try:
            while due := self._due():
                await due()
        except Exception as error:
            self.room.fail(error)
        finally:
            self._task = None
        self.stir()

    async def _close_chance(self, play: LiveMatch, seats: list[int]) -> None:
        def change(later: LiveMatch) -> None:
            for seat in seats:
                later.apply(seat, DECLINE)

        async with self.room.lock:
            if self.room.play is play:
                await self.room.advance(change)

    async def _play(self, play: LiveMatch, seat: int, remark: str) -> None:
        room, player = self.room, play.driver.players[seat]
        not_before = monotonic() + (0 if remark else _pause_before(play, room.services.limits))
        move = await self._choice(play, seat)
        await asyncio.sleep(not_before - monotonic())

        def change(later: LiveMatch) -> None:
            if remark:
                later.remark(remark, seat)
            later.apply(seat, move)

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
        return move


def time_to_watch(play: LiveMatch, limits: Limits) -> float:
    """How long people need to take in the pauses that the latest move made."""
    pauses = play.match.pauses(None, play.changed_since(max(play.revision - 1, 0)))
    return limits.pace * _PACES_A_PAUSE * len(pauses)


def _pause_before(play: LiveMatch, limits: Limits) -> float:
    """The least that a bot's move takes."""
    if sealed_round(play.match) is not None:
        return time_to_watch(play, limits)
    if (asked := asking(play.match)) and asked.is_chance:
        return limits.pace
    may_take_back = any(known.controls.taken for known in play.controls.values())
    return time_to_watch(play, limits) + (limits.second_thoughts if may_take_back else limits.pace)


def _is_same_turn(before: LiveMatch, after: LiveMatch, seat: int) -> bool:
    """Whether a seat is still in the middle of its turn. A game for one is not all one turn."""
    goes_on = seat in after.match.to_act and after.driver.game.seats > 1
    if not goes_on or sealed_round(after.match) != sealed_round(before.match):
        return False
    return not after.match.pauses(None, before.match.log_length)


def _any_move(match: Match, seat: int) -> str:
    if not (legal := match.legal_moves(seat)):
        raise stuck(match, seat)
    return str(random.choice(legal))
