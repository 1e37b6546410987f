"""Where the pieces of a move are found: on the table if they can be, and otherwise as buttons."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache

import attrs

from tablekit import FAN, PILE, ROW, Card, Game, Match, TablekitError, View
from tablekit.core.internal import Place, drawn_order, rulebook
from tablekit.core.text import printable
from tablekit.display.choosing.pieces import Piece
from tablekit.display.choosing.taps import Spot
from tablekit.display.faces import Cast
from tablekit.display.looks import layout_of
from tablekit.display.scene.sources import sources_by_viewer


def card_spots(stack: str, names: Sequence[str]) -> list[Spot]:
    """The spot of each card of a stack, given their names in the order in which they are drawn."""
    later, spots = Counter(names), []
    for name in names:
        later[name] -= 1
        spots.append(Spot("card", name, stack, later[name]))
    return spots


@attrs.frozen(slots=False)
class Spots:
    """The table as one seat sees it."""

    match: Match
    view: View
    cast: Cast
    _cards: dict[str, dict[str, dict[int, Spot]]] = attrs.field(factory=dict, init=False)

    @cached_property
    def grave(self) -> Sequence[str]:
        """The actions that the game wants confirmed."""
        return layout_of(self.view.game).confirm

    def of(self, piece: Piece, action: str) -> list[Spot]:
        """The spots that stand for a piece. Of equal cards, any will do."""
        if piece.kind in ("action", "seat"):
            return [Spot(piece.kind, piece.value)]
        place = self._shown.get(piece.stack)
        if place and (piece.kind == "slot" or (place.zone.groups and self._is_top(piece, action))):
            return [Spot("stack", "", piece.stack)]
        if place and place.zone.tokens and piece.kind == "card":
            name = piece.value.partition("#")[0]
            is_heap = place.zone.tokens is True  # Cards that count as tokens are out of reach.
            on_table = [Spot("card", name, piece.stack)] if is_heap else []
        elif piece.kind == "card":
            on_table = self._named(piece)
        elif piece.kind == "position":
            on_table = self._placed(piece.stack, piece.value)
        else:
            return self._standing_for(piece.value, action) or [Spot("value", piece.value, action)]
        return on_table or [Spot("item", piece.value, piece.stack)]

    def is_heap(self, spot: Spot) -> bool:
        """Whether a spot is all the tokens of a kind, and so is tapped once for each."""
        place = self._shown.get(spot.stack)
        return bool(place and place.zone.tokens and spot.kind == "card")

    def zone_of(self, action: str, *, is_begun: bool) -> Spot | None:
        """The stack on which a tap finishes an action.

        It is the one whose look names the action, or that has its name, as `discard` may. A game's
        only face-down pile takes `draw`, as the table's verb of that name does.
        """
        ours, zones = self._ours, self.view.zones
        named = [each for each in ours if self._is_tapped_for(each, action)]
        if is_begun:
            named += [each for each in ours if each.zone.name == action]
        elif action == "draw":
            stocks = [p for p in ours if p.zone.layout is PILE and None in zones[p.key][-1:]]
            named += stocks if len(stocks) == 1 else []
        return Spot("stack", "", named[0].key) if named else None

    def landing(self, card: Spot, move: str) -> list[Spot]:
        """Where a move takes a card or, if that is empty, every empty slot of that zone.

        The move is tried in a sample, so that the answer tells nothing that is hidden.
        """
        trial, seat, zones = self._sample.copy(), self.view.seat or 0, self.view.zones
        start = trial.log_length
        with suppress(TablekitError):
            trial.play(seat, move)
        ends = [
            each["to"] for each in trial.view(seat, start).log if each.get("from") == card.stack
        ]
        if not (place := self._shown.get(ends[0]) if ends else None) or place.key == card.stack:
            return []
        is_spread = zones[place.key] and place.slot is None and place.zone.layout is not PILE
        if is_spread or place.zone.tokens:
            return []  # Lighting up a spread would seem to offer its cards.
        slots = [each.key for each in self._shown.values() if not each.is_apart_from(place)]
        if place.zone.groups and not zones[place.key]:
            return []  # A group is not drawn until it is made.
        keys = [place.key] if zones[place.key] else [key for key in slots if not zones[key]]
        return [Spot("stack", "", key) for key in keys]

    def _is_top(self, piece: Piece, action: str) -> bool:
        """Whether a piece is the top card of a group, and so stands for all of it."""
        zone = self._shown[piece.stack].zone
        choices = rulebook(self.view.game).offers[action].choices
        return piece.kind == "card" and any(zone.name in getattr(c, "tops", ()) for c in choices)

    @cached_property
    def _sample(self) -> Match:
        return self.match.sample(self.view.seat, seed=0)

    @cached_property
    def _shown(self) -> dict[str, Place]:
        return _places(self.view.game, self.view.seat)[0]

    @property
    def _ours(self) -> list[Place]:
        return _places(self.view.game, self.view.seat)[1]

    def _within_reach(self, stack: str) -> dict[str, dict[int, Spot]]:
        if stack not in self._cards and (place := self._shown.get(stack)):
            cards = tuple(map(self.view.zones[stack].__getitem__, drawn_order(self.view, place)))
            self._cards[stack] = _reachable(stack, cards, place.zone.layout is PILE)
        return self._cards.get(stack, {})

    def _named(self, piece: Piece) -> list[Spot]:
        """Where equal cards are told apart, one also stands for those with the same counters."""
        cards = self._within_reach(piece.stack)
        if piece.index is None:
            return [*cards[piece.value].values()] if piece.value in cards else []
        alike = next((each for each in cards.values() if piece.index in each), {})
        if len(alike) > 1 and (states := self.view.states.get(piece.stack)):
            drawn = [states[at] for at in drawn_order(self.view, self._shown[piece.stack])]
            alike = {at: spot for at, spot in alike.items() if drawn[at] == drawn[piece.index]}
        return [alike[at] for at in sorted(alike, key=lambda at: at != piece.index)]

    def _placed(self, stack: str, position: str) -> list[Spot]:
        """A fan of faces is drawn sorted, so its positions cannot be pointed at."""
        cards = self._within_reach(stack)
        if cards and "" not in cards and self._shown[stack].zone.layout is FAN:
            return []
        return [s for each in cards.values() for at, s in each.items() if str(at + 1) == position]

    def _is_tapped_for(self, place: Place, action: str) -> bool:
        look = layout_of(self.view.game).zones.get(place.zone.name)
        return bool(look and look.tap == action)

    def _standing_for(self, value: str, action: str) -> list[Spot]:
        """A word may name a zone, and a number is a place in a row whose look names the action."""
        found: list[Spot] = []
        for place in self._ours:
            if place.zone.name == value:
                found.append(Spot("stack", "", place.key))
            elif place.zone.layout is ROW and self._is_tapped_for(place, action):
                found += self._placed(place.key, value)
        return found


@lru_cache(maxsize=1_024)
def _reachable(
    stack: str, cards: tuple[Card | None, ...], is_pile: bool
) -> dict[str, dict[int, Spot]]:
    """By name, and then by index, the cards that can be pointed at. A pile has only its top."""
    spots = card_spots(stack, [printable(card.name) if card else "" for card in cards])
    found: dict[str, dict[int, Spot]] = {}
    for at, spot in list(enumerate(spots))[-1 if is_pile else 0 :]:
        found.setdefault(spot.value, {})[at] = spot
    return found


@lru_cache(maxsize=256)
def _places(game: Game, seat: int | None) -> tuple[dict[str, Place], list[Place]]:
    """All that are drawn, by key; and the seat's own and the shared ones that are one stack."""
    parts = sources_by_viewer(game)[seat]
    shown = [[place for area in each.areas for place in area.places] for each in parts]
    ours = [place for each in shown[:2] for place in each if not (place.slot or place.zone.tokens)]
    return {place.key: place for each in shown for place in each}, ours
