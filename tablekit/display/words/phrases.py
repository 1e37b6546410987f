"""The parts of the log's sentences: how cards, places and players are named."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import attrs

from tablekit import TEAM, Game, SlotOf, View, Zone
from tablekit.core.internal import rulebook
from tablekit.core.players import YOU
from tablekit.core.text import printable
from tablekit.display.faces import Cast, value_text, words

_FIELD = re.compile(r"\{(\w+)\}('s)?( (?:was|is|has)\b)?")
_AFTER_YOU = {" was": " were", " is": " are", " has": " have"}
_DETERMINED = re.compile(r"(\b(an?|the|their|its|own)|'s) $", re.IGNORECASE)
_MOST_NAMED = 6
_DIRECTIONS = ("to", "onto", "source", "target")


@attrs.frozen
class Phrases:
    """Names things for one viewer."""

    view: View
    cast: Cast

    def fill(
        self,
        text: str,
        values: Mapping[str, Any],
        seats: Sequence[str] = (),
        owners: Mapping[str, str] | None = None,
    ) -> str:
        """A game's sentence with its values put in.

        `seats` are further fields that hold one, and `owners` says whose some fields' cards are.
        """

        def filled(field: re.Match[str]) -> str:
            key, seating = field[1], self.view.game.seating
            owning, verb = field[2] or "", field[3] or ""
            if key in ("seat", "other", *seats) and values.get(key) in seating.seats:
                name = self.cast.names[int(values[key])]
                word = self.cast.whose(name) if owning else name
                if name != YOU:
                    return word + verb
                if key != "seat" and values.get("seat") == values[key] and not (owning or verb):
                    word = "yourself" if text.startswith("{seat} ") else word
                verb = verb if owning else _AFTER_YOU.get(verb, "")
                return (word.lower() if field.start() else word.title()) + verb
            if key == "team" and values.get(key) in seating.teams:
                return self.cast.team(values[key]) + owning + verb
            if key not in values:
                return field[0]
            said = self.cast.said(values[key]) + owning + verb
            if owners and key in owners and not _DETERMINED.search(field.string[: field.start()]):
                whose = self.cast.whose(owners[key])
                return f"{whose if field.start() else whose[0].upper() + whose[1:]} {said}"
            return said

        return _FIELD.sub(filled, printable(text))

    def cards(self, cards: Sequence[Mapping[str, Any] | None]) -> str:
        """Their names, or their number if they are hidden or many."""
        if tokens := self.cast.tokens(cards):
            return tokens
        is_one_kind = len(cards) > 2 and all(card == cards[0] for card in cards)
        if cards and cards[0] and is_one_kind:
            return f"{value_text(cards[0])} ({len(cards)} cards)"
        if all(cards) and len(cards) <= _MOST_NAMED:
            return value_text(cards)
        return "a card" if len(cards) == 1 else f"{len(cards)} cards"

    def zone(self, key: str) -> tuple[Zone, int | None]:
        """The zone of a place, and its owner or else its slot."""
        return _zone_at(self.view.game, key)

    def _slot_word(self, zone: Zone) -> str:
        """What the game's moves call one of a zone's slots, if they all call it the same."""
        names = {
            choice.name
            for offer in rulebook(self.view.game).offers.values()
            for choice in offer.choices
            if isinstance(choice.argument, SlotOf) and choice.zones[0] == zone.name
        }
        return words(*names) if len(names) == 1 and names.isdisjoint(_DIRECTIONS) else ""

    def place(self, key: str) -> str:
        """Such as `the stock`, `spot 3` or `Bo's hand`."""
        zone, owner = self.zone(key)
        label = words(zone.label or zone.name)
        slot = key.rpartition(":")[2]
        if owner is None or not zone.per:
            return f"{self._slot_word(zone) or label} {slot}" if zone.slots else f"the {label}"
        label += f" {slot}" if zone.slots else ""
        holder = self.cast.team(owner) if zone.per is TEAM else self.cast.names[owner]
        return f"{self.cast.whose(holder)} {label}"


@lru_cache(maxsize=4_096)
def _zone_at(game: Game, key: str) -> tuple[Zone, int | None]:
    return next((place.zone, place.owner) for place in rulebook(game).places if place.key == key)
