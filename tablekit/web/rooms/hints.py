"""Hints for the people at a table. A worker thinks of each, while the table goes on."""

import asyncio
from typing import TYPE_CHECKING

import attrs
from msgspec import Struct

from tablekit import GameError, IllegalMove
from tablekit.core.internal import DECLINE
from tablekit.driver.coaching import Suggestion, suggestion_of
from tablekit.web.rooms.live_match import LiveMatch
from tablekit.web.rooms.services import reason_for

if TYPE_CHECKING:
    from tablekit.web.rooms.room import Room


class TurnHint(Struct, frozen=True):
    """With neither a suggestion nor a reason why there is none, it is being thought of."""

    turn: str
    suggestion: Suggestion | None = None
    refusal: str = ""


@attrs.define(eq=False)
class Hints:
    """The latest that each seat has asked for."""

    room: "Room"
    _given: dict[int, TurnHint] = attrs.field(factory=dict)
    thinking: dict[int, asyncio.Task[None]] = attrs.field(factory=dict)

    def for_seat(self, seat: int | None) -> TurnHint | None:
        """Its hint, if that is for the decision that it still faces."""
        hint, play = None if seat is None else self._given.get(seat), self.room.play
        return hint if hint and play and hint.turn == play.turn(seat or 0) else None

    async def ask(self, play: LiveMatch, seat: int) -> None:
        """Tell everyone, and start thinking. The caller holds the room's lock."""
        if not self.room.record.hints:
            raise IllegalMove("the host has turned hints off")
        if play.result or seat not in (play.showing.waiting or play.waited_for):
            raise IllegalMove("there is no hint until it is your turn")
        if (hint := self.for_seat(seat)) and not hint.refusal:
            return
        if seat in self.thinking:
            raise IllegalMove("a bot is still thinking of your last hint")
        remark = f"{play.cast.names[seat]} asked for a hint"
        await self.room.advance(lambda later: later.remark(remark, seat))
        self._given[seat] = TurnHint(play.turn(seat))
        self.thinking[seat] = asyncio.create_task(self._think(play, seat))
        self.room.announce()

    async def stop(self) -> None:
        """Give up whatever is being thought about."""
        for task in self.thinking.values():
            task.cancel()
        await asyncio.gather(*self.thinking.values(), return_exceptions=True)

    async def _think(self, play: LiveMatch, seat: int) -> None:
        try:
            self._given[seat] = TurnHint(play.turn(seat), await self._suggestion(play, seat))
        except Exception as error:
            self._given[seat] = TurnHint(play.turn(seat), refusal=reason_for(error))
        finally:
            del self.thinking[seat]
        self.room.announce()

    async def _suggestion(self, play: LiveMatch, seat: int) -> Suggestion:
        if play.match_for(seat) is not play.match:  # It is asked, but has no answer.
            return Suggestion(str(DECLINE), "Pass")
        services, match = self.room.services, play.match.copy()
        seconds = services.limits.first_thinking
        choice = await services.bot_workers.choice(self.room.record.code, play, seat, seconds)
        if not choice.move:
            raise GameError(f"there is no hint: {choice.error}")
        return await services.ruling(suggestion_of, match, seat, choice.move, play.cast)
