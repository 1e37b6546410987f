"""The requests of a seat in a match. Each names the `turn` that it answers."""

import asyncio
import json
from collections.abc import Callable

from tablekit.core.errors import IllegalMove
from tablekit.web.play import Play
from tablekit.web.room import Room, Visitor


async def move(room: Room, visitor: Visitor, *, turn: str, move: str) -> None:
    """Make a move."""
    request = json.dumps([turn, move])
    await _act(room, visitor, turn, request, lambda play, seat: play.after(seat, move, request))


async def take_back(room: Room, visitor: Visitor, *, turn: str) -> None:
    """Take back one's last move."""
    request = json.dumps([turn, None])
    await _act(room, visitor, turn, request, lambda play, seat: play.after(seat, None, request))


async def rearrange(room: Room, visitor: Visitor, *, turn: str, moves: list[str]) -> None:
    """Reorder one's open moves, or drop some."""
    request = json.dumps([turn, moves])
    await _act(
        room, visitor, turn, request, lambda play, seat: play.rearranged(seat, moves, request)
    )


async def _act(
    room: Room, visitor: Visitor, turn: str, request: str, deed: Callable[[Play, int], Play]
) -> None:
    play, seat = room.play, room.record.seat_of(visitor.holder)
    if seat is None:
        raise IllegalMove("you have no seat at this table")
    if play is None:
        raise IllegalMove("the match has not started")
    if turn != play.turn(seat):
        if play.has_done(seat, request):
            return
        raise IllegalMove("the table has changed since; look again")
    if room.record.seats[seat].bot:
        raise IllegalMove("a bot is playing for you; take over first")
    # In a thread, as a take-back replays the match and a game's own code can be slow.
    await room.advance(await asyncio.to_thread(deed, play, seat))
