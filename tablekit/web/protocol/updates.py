"""Bringing one client up to date."""

from time import monotonic

import attrs

from tablekit import Game
from tablekit.display.choosing.controls import Controls, controls_of
from tablekit.web.protocol.edits import SceneEdits, edits
from tablekit.web.protocol.frames import Frame, game_frame, table_frame
from tablekit.web.rooms.controls import NO_CONTROLS
from tablekit.web.rooms.live_match import LiveMatch
from tablekit.web.rooms.room import Client, Room


def read_cursor(cursor: str) -> tuple[str, int]:
    """How far a viewer has been told, as a browser hands it back when it connects again."""
    whose, _, revision = cursor.rpartition("/")
    return (whose, int(revision)) if revision.isdecimal() and len(revision) < 10 else ("", 0)


@attrs.define
class Updates:
    """Knows what one client has been told, so that however far behind it is, it gets the rest."""

    room: Room
    client: Client
    _told: tuple[str, int]
    """The match and seat whose log the client has, and up to which revision."""
    _game: Game | None = None
    _edition: int | None = None
    _table: Frame | None = None
    _shown: tuple[object, ...] = ()
    _scenes: SceneEdits = attrs.field(factory=SceneEdits)
    _controls: Controls | None = None

    async def news(self) -> list[Frame]:
        """The frames that bring the client up to date, all of one instant."""
        room, seat, frames = self.room, self.room.record.seat_of(self.client.holder), []
        if self._game is not room.game:
            self._game = room.game
            frames.append(game_frame(room.game, room.services.catalogue))
        if self._edition != room.edition:
            self._edition = room.edition
            if (table := table_frame(room, self.client)) != self._table:
                self._table = table
                frames.append(table)
        if (play := room.play) and self._shown != (shown := _news_for(seat, play, room)):
            self._shown = shown
            try:
                frames.append(await self._match_frame(play, seat))
            except Exception as error:
                room.fail(error)
        return frames

    async def _match_frame(self, play: LiveMatch, seat: int | None) -> Frame:
        whose, revision, clocks = f"{play.number}/{seat}", play.revision, _clocks(self.room)
        is_news = self._told[0] == whose and self._told[1] <= revision
        first = play.changed_since(self._told[1]) if is_news else 0
        viewing, controls = (seat, first, is_news), await self._controls_of(play, seat)
        # It is ready unless this client has just come, or has fallen behind.
        if not (moments := play.shown.get(viewing)):
            moments = await self.room.services.loading(play.copy().moments, viewing)
        self._told, result = (whose, revision), play.result
        frame: Frame = {
            "type": "match",
            "number": play.number,
            "revision": revision,
            "cursor": f"{whose}/{revision}",
            "log_from": first,
            "result": result and result.to_dict(),
            "turn": None if seat is None else play.turn(seat),
            "clocks": clocks,
        }
        if self.client.protocol == 1:
            frame |= {"moments": [each._asdict() for each in moments], "controls": controls}
        else:
            frame["moments"] = self._scenes.of(moments)
            frame["controls"], self._controls = edits(self._controls, controls), controls
        return frame

    async def _controls_of(self, play: LiveMatch, seat: int | None) -> Controls | None:
        if seat is None:
            return None
        if not (known := play.controls.get(seat)):
            return NO_CONTROLS
        if self.client.protocol > 1:
            return known.brief
        ruling, match = self.room.services.ruling, play.match_for(seat)
        return known.listed or await ruling(controls_of, match.copy(), seat, play.cast, True)


def _news_for(seat: int | None, play: LiveMatch, room: Room) -> tuple[object, ...]:
    """A frame is sent when this changes, so that even its coming tells of no other's pass."""
    own = seat, seat in play.showing.waiting
    return play.number, play.revision, len(play.remarks), own, room.time_allowed, room.deadlines()


def _clocks(room: Room) -> Frame | None:
    if not (seconds := room.time_allowed):
        return None
    now = monotonic()
    left = {seat: round(max(deadline - now, 0), 1) for seat, deadline in room.deadlines().items()}
    return {"seconds": seconds, "left": [left.get(seat) for seat in room.game.seating.seats]}
