"""People's own packs, such as topics and deck lists, which are a secret while a table uses them.

A pack belongs to whoever typed it, or to the server's owner if it came from the command line.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from msgspec.structs import replace

from tablekit.core.declare.options import Pack, options_of
from tablekit.loading.spec import GameSpec
from tablekit.web.rooms.room import Room
from tablekit.web.storage.record import TableRecord, digest


def others_packs(room: Room, setup: GameSpec, holder: str | None) -> dict[str, Any]:
    """Those of a set-up's options that are packs which somebody else has typed."""
    record = room.record
    return {
        name: setup.options[name]
        for name in _packs_in(room, setup)
        if record.typed_by.get(f"{setup.game} {name}", record.host) != holder
    }


def typed_by(room: Room, setup: GameSpec, holder: str) -> dict[str, str]:
    """Who owns each of a table's packs, once someone has typed those of a set-up."""
    return room.record.typed_by | {f"{setup.game} {it}": holder for it in _packs_in(room, setup)}


def added_to(record: TableRecord, game: str) -> dict[str, dict[str, tuple[str, ...]]]:
    """For each of a game's pooled packs, the words that each player has added."""
    packs = ((key.partition(" "), words) for key, words in record.added.items())
    return {name: words for (of, _, name), words in packs if of == game and any(words.values())}


def pooled(room: Room, record: TableRecord) -> GameSpec:
    """The host's set-up, with what the players have added to its packs."""
    setup, settings = record.setup, room.services.catalogue.settings
    packs = {
        name: [*(setup.options.get(name) or settings.get(name) or ()), *chain(*added.values())]
        for name, added in added_to(record, setup.game).items()
    }
    return replace(setup, options=setup.options | packs)


def download_key(holder: str) -> str:
    """By which someone's downloads are known, since a link must not hold a token or a word."""
    return digest(f"downloads of {holder}")[:32]


def why_withheld(room: Room, played: GameSpec, first: int, key: str) -> str:
    """Why a finished match's save cannot be given to whoever has a key; empty if it can."""
    if room.keeps_seed_of(first):
        return "a save would give away the next deals, so it waits until the series is over"
    known = {*room.record.typed_by.values(), *room.record.members, *room.owners}
    holder = next((each for each in known if download_key(each) == key), "")
    secret = {word for pack in _in_use(room, played.game, holder) for word in pack}
    saved = (played.options[name] for name in _packs_in(room, played))
    if holder not in room.owners and not all(map(secret.isdisjoint, saved)):
        return "the save holds somebody's own list, which this table still uses, so it is theirs"
    return ""


def _in_use(room: Room, game: str, holder: str) -> Iterator[Any]:
    """The packs that a game's next match here may have, but for those that someone owns."""
    record, settings = room.record, room.services.catalogue.settings
    yield from (each for each in settings.values() if isinstance(each, Pack))
    for added in added_to(record, game).values():
        yield from (words for whose, words in added.items() if whose != holder)
    for setup in (record.setup, *(each.setup for each in record.put_aside.values())):
        if setup.game == game:
            yield from others_packs(room, setup, holder).values()


def _packs_in(room: Room, setup: GameSpec) -> list[str]:
    """A game that is not on offer today cannot say which they are, so then any list may be one."""
    about = room.services.catalogue.games.get(setup.game)
    declared = options_of(about.options) if about else {}
    return [
        name
        for name, value in setup.options.items()
        if isinstance(value, list) and (name not in declared or declared[name].kind is Pack)
    ]
