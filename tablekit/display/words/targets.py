"""Whose cards a move was aimed at. The log has only their faces, so the table is wound back."""

import re
from collections.abc import Mapping
from typing import Any

from tablekit import EVERYONE, OTHERS, SEAT, TEAM, CardIn, View
from tablekit.core.internal import CardChoice, Place, rulebook
from tablekit.display.faces import Cast


def owners_of(view: View, index: int, cast: Cast) -> dict[str, str]:
    """For the move at an entry, by argument, whose card it chose where that was not its own."""
    entry, book = view.log[index - view.since], rulebook(view.game)
    offer = book.offers.get(entry.get("action", "")) if entry["kind"] == "play" else None
    named, owners = list[str](), {}
    for choice in offer.choices if offer and entry["args"] else ():
        value = entry["args"][choice.name]
        cards = value if isinstance(value, list) else [value]
        named += [card["name"] for card in cards if isinstance(card, dict)]
        is_aimed = type(choice.argument) is CardIn and choice.argument.of in (OTHERS, EVERYONE)
        if value and is_aimed and isinstance(choice, CardChoice):
            places = choice.places(book, entry["seat"], [*entry["args"].values()])
            if not choice.tops and all(place.zone.seen_by is EVERYONE for place in places):
                places = [p for p in places for _ in range(_copies(view, index, p, value))]
                if choice.is_numbered and not choice.is_placeless and entry["move"]:
                    places = places[_number(entry["move"], named) - 1 :][:1]
            holders = {_holder(place, entry["seat"], cast) for place in places}
            if len(holders) == 1 and (holder := holders.pop()):
                owners[choice.name] = holder
    return owners


def _holder(place: Place, mover: int, cast: Cast) -> str:
    per, owner = place.zone.per, place.owner or 0
    if per is TEAM:
        return cast.team(owner) if owner != cast.game.seating.team(mover) else ""
    return cast.names[owner] if per is SEAT and owner != mover else ""


def _copies(view: View, index: int, place: Place, card: Mapping[str, Any]) -> int:
    """How many cards of a name lay in an open place, at an entry of the log."""
    count = sum(each.name == card["name"] for each in view.zones[place.key] if each)
    for entry in view.log[index - view.since :]:
        if entry["kind"] == "move" and place.key in (entry["from"], entry["to"]):
            moved = sum(each["name"] == card["name"] for each in entry["cards"] if each)
            count += moved * ((entry["from"] == place.key) - (entry["to"] == place.key))
    return count


def _number(move: str, named: list[str]) -> int:
    """Which of its name the last of a move's cards is, as `Wolf#2` says."""
    numbers = re.findall(rf"(?<= ){re.escape(named[-1])}(?:#(\d+))?(?!\S)", move)
    return int(numbers[named.count(named[-1]) - 1] or 1)
