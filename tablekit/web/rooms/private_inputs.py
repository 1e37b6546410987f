"""People's own packs, such as topics and deck lists, which are a secret while a table uses them.

A pack belongs to whoever typed it, or to the server's owner if it came from the command line.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from attrs import evolve
from msgspec.structs import replace

from tablekit import BadInput
from tablekit.core.declare.options import Pack, options_of
from tablekit.core.text import quoted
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
    """For each of a game's packs that players fill, the words that each player has added."""
    packs = ((key.partition(" "), words) for key, words in record.added.items())
    return {name: words for (of, _, name), words in packs if of == game and any(words.values())}


def added_as_seen(room: Room, holder: str) -> dict[str, dict[str, Any]]:
    """For each of those, someone's own words, and how many there are that they may know of."""
    declared, seen = options_of(room.game.about.options), {}
    for name, added in added_to(room.record, room.record.setup.game).items():
        own, is_pooled = added.get(holder, ()), name in declared and declared[name].pooled
        seen[name] = {"own": own, "count": sum(map(len, added.values() if is_pooled else [own]))}
    return seen


def with_words(room: Room, holder: str, option: str, words: Sequence[str]) -> TableRecord:
    """The table with a player's words for a pack. A seat's list goes with them to any seat."""
    record, declared = room.record, options_of(room.game.about.options)
    names = [option] if option in declared and declared[option].pooled else []
    seats = range(max(room.game.about.seats))
    lists = [[name for name, each in declared.items() if each.seat == seat] for seat in seats]
    if (seat := record.seat_of(holder)) is not None and option in lists[seat]:
        nth = lists[seat].index(option)
        names = [name for each in lists for name in each[nth : nth + 1]]
    if not names:
        raise BadInput(f"you cannot add to {quoted(option)}")
    added = dict(record.added)
    for key in (f"{room.game.name} {name}" for name in names):
        others = {who: old for who, old in added.get(key, {}).items() if who in record.members}
        added[key] = others | {holder: tuple(words)}
    return evolve(record, added=added)


def pooled(room: Room, record: TableRecord, only: str | None = None) -> GameSpec:
    """The host's set-up, with what players have added, and their own lists or `only` one's."""
    setup, settings = record.setup, room.services.catalogue.settings
    declared, packs = options_of(room.game.about.options), {}
    for name, added in added_to(record, setup.game).items():
        if name not in declared or declared[name].seat is None:
            given = setup.options.get(name) or settings.get(name) or ()
            packs[name] = [*given, *chain(*added.values())]
            continue
        for holder, own in added.items():
            if own and only in (None, holder) and record.seat_of(holder) == declared[name].seat:
                packs[name] = [*own]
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
