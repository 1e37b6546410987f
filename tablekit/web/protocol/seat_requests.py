"""The requests of a seat in a match. Each names the `turn` that it answers."""

import json

from tablekit import IllegalMove
from tablekit.display.choosing.chooser import Chooser
from tablekit.display.choosing.following import NextPieces, draft_of
from tablekit.display.choosing.taps import Choices, Spot
from tablekit.web.rooms.live_match import LiveMatch
from tablekit.web.rooms.pacing import Pacing, are_all_out
from tablekit.web.rooms.room import Client, Room

_STALE = "the table has changed since; look again"
_MOST_TAPS = 400


async def move(room: Room, client: Client, *, turn: str, move: str) -> None:
    """Make a move."""
    request = json.dumps([turn, move])
    if (seat := _facing(room, client, turn, request)) is not None:
        try:
            await room.advance(lambda play: play.apply(seat, move, request))
        except IllegalMove as refusal:
            await tried(room, client, move=move, reason=str(refusal))
            raise


async def choices(room: Room, client: Client, *, turn: str, tapped: list[Spot]) -> list[Choices]:
    """What may be tapped after these spots, and after one more. Nothing changes."""
    play, seat = _in_time(room, client, turn)
    if len(tapped) > _MOST_TAPS:
        raise IllegalMove(f"a move takes at most {_MOST_TAPS} taps")
    match, known = play.match_for(seat).copy(), play.controls.get(seat)
    actions = known.controls.actions if known else ()
    chooser = Chooser(match, match.view(seat, match.log_length), play.cast, actions)
    return await room.services.ruling(chooser.ahead, tapped)


async def draft(
    room: Room, client: Client, *, turn: str, action: str, values: list[str]
) -> NextPieces:
    """What may follow the pieces of a move that has been begun. Nothing changes."""
    play, seat = _in_time(room, client, turn)
    match = play.match_for(seat).copy()
    return await room.services.ruling(draft_of, match, seat, play.cast, action, values)


async def tried(room: Room, client: Client, *, move: str, reason: str) -> None:
    """Note, for the report of playtests, that a person was told why they could not do something."""
    play, seat = _seated(room, client)
    if play.observer:
        play.observer.refused(seat, move, reason)


async def hint(room: Room, client: Client, *, turn: str) -> None:
    """Have a bot think of a move, which comes in a later `table` frame."""
    await room.hints.ask(*_in_time(room, client, turn))


async def seen(room: Room, client: Client, *, revision: int) -> None:
    """Say that one has seen the moments up to a revision."""
    play, _ = _seated(room, client)
    room.note_seen(client.holder, min(revision, play.revision))


async def skip_ahead(room: Room, client: Client) -> None:
    """Have the bots play on at full speed, for as long as no person is in the match."""
    play, _ = _seated(room, client)
    if not are_all_out(play):
        raise IllegalMove("somebody is still playing")
    room.pacing = Pacing(is_skipping=True)
    room.note_seen(client.holder, play.revision)


async def take_back(room: Room, client: Client, *, turn: str) -> None:
    """Take back one's last move."""
    request = json.dumps([turn, None])
    if (seat := _facing(room, client, turn, request)) is not None:
        await room.advance(lambda play: play.apply(seat, None, request), replays=True)


async def rearrange(room: Room, client: Client, *, turn: str, moves: list[str]) -> None:
    """Reorder one's open moves, or drop some."""
    request = json.dumps([turn, moves])
    if (seat := _facing(room, client, turn, request)) is not None:
        await room.advance(lambda play: play.rearrange(seat, moves, request), replays=True)


ALL = move, choices, draft, tried, hint, seen, skip_ahead, take_back, rearrange


def _seated(room: Room, client: Client) -> tuple[LiveMatch, int]:
    seat = room.record.seat_of(client.holder)
    if seat is None:
        raise IllegalMove("you have no seat at this table")
    if room.play is None:
        raise IllegalMove("the match has not started")
    return room.play, seat


def _in_time(room: Room, client: Client, turn: str) -> tuple[LiveMatch, int]:
    play, seat = _seated(room, client)
    if turn != play.turn(seat):
        raise IllegalMove(_STALE)
    return play, seat


def _facing(room: Room, client: Client, turn: str, request: str) -> int | None:
    """The seat, if the request is in time; None if it has been done already."""
    play, seat = _seated(room, client)
    if turn != play.turn(seat):
        if play.has_done(seat, request):
            return None
        raise IllegalMove(_STALE)
    if room.record.seats[seat].bot:
        raise IllegalMove("a bot is playing for you; take over first")
    return seat
