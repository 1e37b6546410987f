"""What a browser is told of a table and its game. docs/protocol.md describes each frame."""

from typing import Any

from tablekit import About, Game
from tablekit.bots.roster import bot_names, default_bot
from tablekit.core.declare.options import Option, Pack
from tablekit.core.text import printable
from tablekit.display.faces import words
from tablekit.display.looks import layout_of
from tablekit.display.scene.buttons import awaited_counters
from tablekit.display.words.rules import leaflet_of
from tablekit.driver.series import Series
from tablekit.loading.kinds import by_kind, facts_of
from tablekit.loading.spec import GameSpec
from tablekit.web.addresses import is_local
from tablekit.web.rooms.catalogue import Catalogue, open_options
from tablekit.web.rooms.history import wins_by_name
from tablekit.web.rooms.private_inputs import (
    added_as_seen,
    download_key,
    others_packs,
    why_withheld,
)
from tablekit.web.rooms.room import Client, Room

Frame = dict[str, Any]


def table_frame(room: Room, client: Client) -> Frame:
    """Who is at the table, and how it is set up."""
    record, cast, seating = room.record, room.cast, room.game.seating
    is_host, may_give_seats = client.holder == record.host, room.may_give_seats(client.holder)
    hidden, play = others_packs(room, record.setup, client.holder), room.play
    options = {name: value for name, value in record.setup.options.items() if name not in hidden}
    key = download_key(client.holder)
    outcome = play.outcome if play else None
    return {
        "type": "table",
        "code": record.code,
        "link": room.services.url + record.code,
        "link_is_local": is_local(room.services.url),
        "match": record.matches if room.play else None,
        "fault": room.fault,
        "seat": record.seat_of(client.holder),
        "is_host": is_host,
        "host": record.host
        and {
            "seat": record.seat_of(record.host),
            "here": room.is_here(record.host),
            "nudged": record.host in room.nudged,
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
            {"claim": each.number, "seat": each.seat, "name": each.name}
            for each in record.claims
            if each.holder == client.holder
            or (may_give_seats and (each.seat is None or room.is_here(each.holder)))
        ],
        "may_give_seats": may_give_seats,
        "word": record.words.get(client.holder),
        "notice": record.notices.get(client.holder, ""),
        "move_seconds": record.move_seconds,
        "hints": record.hints,
        "hint": room.hints.for_seat(record.seat_of(client.holder)),
        "series": _series(room),
        "played": len(room.history),
        "evening": [{"name": name, "wins": wins} for name, wins in wins_by_name(room.history)],
        "options": options if is_host else None,
        "take_backs": outcome.take_backs if outcome else 0,
        "added": added_as_seen(room, client.holder),
        "download_key": key,
        "downloadable": bool(
            play and outcome and not why_withheld(room, GameSpec.of(room.game), play.first, key)
        ),
    }


async def matches_of(room: Room, key: str) -> list[Frame]:
    """A table's finished matches, for a list of them."""
    headers = await room.services.store.headers(room.record.code)
    return [
        {
            "number": number,
            "first": first,
            "outcome": outcome,
            "downloadable": number in headers
            and not why_withheld(room, headers[number].spec, first, key),
        }
        for number, first, outcome in room.history
    ]


def game_frame(game: Game, catalogue: Catalogue) -> Frame:
    """The game as it is set up, and what else could be chosen."""
    in_force = [each.name for each in game.house_rules]
    return {
        "type": "game",
        **listing(game.about),
        "summary": printable(game.about.aims.get(game.seats, game.about.summary)),
        "solitaire": game.about.is_solitaire,
        "leaflet": leaflet_of(game),
        "options": [
            _field(option, getattr(game.options, name), catalogue.settings.get(name))
            for name, option in open_options(game.about).items()
        ],
        "house_rules": [
            {"name": name, "summary": printable(each.summary), "on": name in in_force}
            for name, each in catalogue.house_rules(game.name).items()
        ],
        "bots": bot_names(game),
        "default_bot": default_bot(game),
        "looks": layout_of(game),
        "awaited": awaited_counters(game),
    }


def shelves_of(catalogue: Catalogue) -> list[Frame]:
    """Each game's box, with its place on the front page."""
    games = catalogue.games.values()
    shelved = [(heading, about) for heading, group in by_kind(games).items() for about in group]
    places = {about.name: {"heading": h, "order": n} for n, (h, about) in enumerate(shelved)}
    return [listing(each) | places[each.name] | {"facts": facts_of(each)} for each in games]


def listing(about: About) -> Frame:
    """A game's box."""
    return {
        "name": about.name,
        "title": printable(about.title),
        "summary": printable(about.summary),
        "players": about.players,
        "seats": about.seats,
    }


def _series(room: Room) -> Frame | None:
    if room.record.best_of is None:
        return None
    seating, play = room.game.seating, room.play
    series = play.series if play else Series(seating, room.record.best_of, ())
    return {
        "best_of": series.best_of,
        "number": play.driver.number if play else 0,
        "wins": [series.wins[seating.team(seat)] for seat in seating.seats],
        "winners": series.result.winners if series.result else (),
        "over": series.over,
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
        "pooled": option.pooled,
        "seat": option.seat,
        "example": option.default if option.seat is not None else None,
        "several": option.several,
        "optional": option.optional,
        "low": option.low,
        "high": option.high,
        "value": len(value or ()) if is_pack else value,
        "changed": value != option.default,
        "usual": len(usual or ()) if is_pack else usual,
    }
