"""All that the server tells a browser. docs/protocol.md describes each frame."""

from collections.abc import Iterator
from typing import Any

import attrs

from tablekit.bots.roster import bot_names, default_bot
from tablekit.core.declare.about import About
from tablekit.core.declare.options import Option, Pack
from tablekit.core.hidden.views import View
from tablekit.core.play.game import Game
from tablekit.core.text import printable
from tablekit.display.controls import Controls
from tablekit.display.faces import Cast, words
from tablekit.display.looks import layout_of
from tablekit.display.narration import Line, narrate
from tablekit.display.rules import leaflet_of
from tablekit.display.scene import scene_of
from tablekit.web.addresses import is_local
from tablekit.web.photos import photos_of
from tablekit.web.protocol.controls import Known, caught_up
from tablekit.web.rooms.catalogue import Catalogue
from tablekit.web.rooms.live_match import LiveMatch
from tablekit.web.rooms.room import Client, Room

Frame = dict[str, Any]
_MOST_PAUSES = 8
"""Someone who has missed more is shown only the latest."""


@attrs.define
class Updates:
    """Knows what one client has been told, so that however far behind it is, it gets the rest."""

    room: Room
    client: Client
    cursor: str = ""
    """The match, seat and revision whose log the client has."""
    _game: Game | None = None
    _edition: int | None = None
    _shown: tuple[object, ...] = ()
    _known: Known | None = None

    def news(self) -> Iterator[Frame]:
        """The frames that bring the client up to date."""
        room, seat = self.room, self.room.record.seat_of(self.client.holder)
        if self._game is not room.game:
            self._game = room.game
            yield game_frame(room.game, room.services.catalogue)
        if self._edition != room.edition:
            self._edition = room.edition
            yield table_frame(room, self.client)
        if (play := room.play) and self._shown != (
            shown := (cursor_of(play, seat), (cast := room.cast).names)
        ):
            self._shown = shown
            try:
                frame = self._match_frame(play, seat, cast)
            except Exception as error:
                room.fail(error)
            else:
                self.cursor = frame["cursor"]
                yield frame

    def _match_frame(self, play: LiveMatch, seat: int | None, cast: Cast) -> Frame:
        revision = _revision_in(self.cursor, play, seat)
        first = 0 if revision is None else play.changed_since(revision)
        pauses = [] if revision is None else play.match.pauses(seat, first)
        view = play.match.view(seat, pauses[-1].log_length + 1 if pauses else first)
        return {
            "type": "match",
            "number": play.number,
            "revision": play.revision,
            "cursor": cursor_of(play, seat),
            "log_from": first,
            "moments": [
                {
                    "log": _lines(each, cast),
                    "scene": scene_of(each, cast) if later <= _MOST_PAUSES else None,
                }
                for later, each in zip(range(len(pauses), -1, -1), [*pauses, view], strict=True)
            ],
            "result": view.result,
            "turn": None if seat is None else play.turn(seat),
            "controls": None if seat is None else self._controls(play, view, play.turn(seat), cast),
        }

    def _controls(self, play: LiveMatch, view: View, turn: str, cast: Cast) -> Controls:
        try:
            self._known = caught_up(self._known, play.match, view, turn, cast)
            return self._known.controls
        except Exception as error:
            self.room.fail(error)
            return Controls("", (), ())


def cursor_of(play: LiveMatch, seat: int | None) -> str:
    """How far a viewer has been told, as a browser hands it back when it connects again."""
    return f"{play.number}/{seat}/{play.revision}"


def table_frame(room: Room, client: Client) -> Frame:
    """Who is at the table, and how it is set up."""
    record, cast, seating = room.record, room.cast, room.game.seating
    is_host = client.holder == record.host
    return {
        "type": "table",
        "code": record.code,
        "link": room.services.url + record.code,
        "link_is_local": is_local(room.services.url),
        "match": record.matches if room.play else None,
        "fault": room.fault,
        "seat": record.seat_of(client.holder),
        "is_host": is_host,
        "host": record.host and {
            "seat": record.seat_of(record.host), "here": room.is_here(record.host)
        },
        "seats": [
            {
                "name": seat.name,
                "bot": seat.bot,
                "held": bool(seat.holder),
                "here": room.is_here(seat.holder),
                "team": seating.team(number),
                "colour": cast.colour(seating.team(number)),
            }
            for number, seat in enumerate(record.seats)
        ],
        "claims": [
            {"claim": each.number, "seat": each.claim[0], "name": each.claim[1]}
            for each in room.clients
            if each.claim and (is_host or each is client)
        ],
        # The evening's topics are a surprise for all but whoever typed them.
        "options": record.setup.options if is_host else None,
    }  # fmt: skip


def game_frame(game: Game, catalogue: Catalogue) -> Frame:
    """The game as it is set up, and what else could be chosen."""
    in_force = [each.name for each in game.house_rules]
    return {
        "type": "game",
        **listing(game.about),
        "leaflet": leaflet_of(game),
        "options": [
            _field(option, getattr(game.options, name), catalogue.settings.get(name))
            for name, option in catalogue.open_options(game.name).items()
        ],
        "house_rules": [
            {"name": name, "summary": printable(each.summary), "on": name in in_force}
            for name, each in catalogue.house_rules(game.name).items()
        ],
        "bots": bot_names(game),
        "default_bot": default_bot(game),
        "photos": [
            {"key": key, "face": Cast.of(game).front(card)} for key, card in photos_of(game).items()
        ],
        "looks": layout_of(game),
    }


def listing(about: About) -> Frame:
    """A game's box."""
    return {
        "name": about.name,
        "title": printable(about.title),
        "summary": printable(about.summary),
        "players": about.players,
        "seats": about.seats,
    }


def _field(option: Option, value: Any, preset: Any) -> Frame:
    is_pack = option.kind is Pack
    usual = option.default if preset is None else preset
    return {
        "name": option.name,
        "label": words(option.name),
        "help": printable(option.help),
        "kind": "words" if is_pack else "choice" if option.choices else option.kind.__name__,
        "choices": option.choices,
        "several": option.several,
        "optional": option.optional,
        "low": option.low,
        "high": option.high,
        "value": len(value or ()) if is_pack else value,
        "usual": len(usual or ()) if is_pack else usual,
    }


def _revision_in(cursor: str, play: LiveMatch, seat: int | None) -> int | None:
    """The revision that a cursor names, if it is of this match as this seat sees it."""
    whose, _, revision = cursor.rpartition("/")
    is_number = revision.isdecimal() and len(revision) < 10
    is_ours = whose == cursor_of(play, seat).rpartition("/")[0]
    return int(revision) if is_ours and is_number and int(revision) <= play.revision else None


def _lines(view: View, cast: Cast) -> list[Line]:
    """The log in words, less a line for each sealed pick of someone who is still picking."""

    def is_noise(line: Line) -> bool:
        entry = view.log[line.index - view.since]
        return entry["kind"] == "play" and not entry["move"] and line.seat in view.to_act

    return [line for line in narrate(view, cast) if not is_noise(line)]
