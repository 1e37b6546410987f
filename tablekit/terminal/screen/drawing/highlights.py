"""What is pointed at, chosen, on offer and new: the marks that go on top of a scene."""

from collections.abc import Mapping

import attrs

from tablekit.display.scene.scenes import Reading, Stack
from tablekit.terminal.screen.drawing.blocks import Spot
from tablekit.terminal.screen.drawing.cards import Availability, Pose, Size
from tablekit.terminal.screen.drawing.choosing import CHANGES, Choosable, Draft
from tablekit.terminal.screen.drawing.lettering import has_more
from tablekit.terminal.screen.drawing.palette import Palette
from tablekit.terminal.screen.drawing.steady_hands import Fan


@attrs.frozen
class Highlights:
    """All that drawing needs besides the scene."""

    palette: Palette
    new_cards: frozenset[tuple[str, int]] = frozenset()
    new_readings: frozenset[Reading] = frozenset()
    draft: Draft = attrs.field(factory=Draft)
    cursor: Spot | None = None
    places: Mapping[str, Fan] = attrs.field(factory=dict)
    """For some fans, all the cards that they held when this turn began."""
    taps: Mapping[str, str] = attrs.field(factory=dict)
    """By zone, the action that a click on it makes."""
    tops: Mapping[str, int] = attrs.field(factory=dict)
    """By zone, how many of a pile's top cards lie spread."""
    first_offers: Mapping[Spot, Choosable] = attrs.field(init=False)
    """What could start another move."""

    @first_offers.default
    def _first_offers(self) -> Mapping[Spot, Choosable]:
        return Draft(self.draft.routes).offers if self.draft.chosen else self.draft.offers

    def pose(self, stack: Stack, index: int, layout: str, size: Size, width: int) -> Pose:
        """How to draw a stack's card, or with an index of -1 the space where it has none."""
        spots, tap = self._spots(stack, index, layout), self.taps.get(stack.key.partition(":")[0])
        offer = self.draft.offers.get(Spot("action", tap)) if tap else None
        if tap and offer and not offer.refusal:
            spots.append(Spot("action", tap, nth=1))
        spot, state = self._meaning(spots)
        is_new = (stack.key, index) in self.new_cards
        is_pointed = spot is not None and spot == self.cursor
        return Pose(self.palette, size, width, state, is_pointed, is_new, spot)

    def _spots(self, stack: Stack, index: int, layout: str) -> list[Spot]:
        """Where equal cards are told apart, one that is not named stands for its exact twin."""
        spots, named = _spots(stack, index, layout), self.draft.told_apart
        face = stack.cards[index] if stack.cards and index >= 0 else None
        alike = [
            at for key, at in named if key == stack.key and _name(stack, at) == _name(stack, index)
        ]
        if not (face and alike):
            return spots
        twins = [index] if index in alike else [at for at in alike if stack.cards[at] == face]
        nth = 0 if index in alike else index + 1
        own = [spot._replace(nth=nth) for at in twins[:1] for spot in named[stack.key, at]]
        return [*own, *(spot for spot in spots if spot.kind != "card")]

    def _meaning(self, spots: list[Spot]) -> tuple[Spot | None, Availability]:
        """Which of the things that a card could stand for it stands for now."""
        draft = self.draft
        for spot in spots:
            if spot in draft.chosen:
                return spot, Availability.CHOSEN
        offered = [spot for spot in spots if spot.step in draft.offers]
        for spot in offered:
            if not draft.offers[spot.step].refusal:
                return spot, Availability.INVITING if self._is_invited(spot) else Availability.PLAIN
        for spot in offered:
            # A slot's cards must stay easy to read while someone works out where theirs fits.
            return spot, Availability.PLAIN if spot.kind == "slot" else Availability.REFUSED
        for spot in spots:
            if offer := self.first_offers.get(spot.step):
                return spot, Availability.REFUSED if offer.refusal else Availability.PLAIN
        return next((spot for spot in spots if spot.kind == "look"), None), Availability.PLAIN

    def _is_invited(self, spot: Spot) -> bool:
        chosen = self.draft.chosen
        is_swap = bool(chosen) and chosen[0].kind in CHANGES
        is_gathering = bool(chosen) and (spot.kind, spot.stack) == (
            chosen[-1].kind,
            chosen[-1].stack,
        )
        return spot.kind == "slot" or (bool(chosen) and not (is_swap or is_gathering))


def _name(stack: Stack, index: int) -> str:
    face = stack.cards[index] if 0 <= index < len(stack.cards) else None
    return face.name if face else ""


def _spots(stack: Stack, index: int, layout: str) -> list[Spot]:
    spots = []
    face = stack.cards[index] if stack.cards and index >= 0 else None
    is_seen = bool(face and face.name)
    if face and is_seen:
        nth = sum(1 for later in stack.cards[index + 1 :] if later and later.name == face.name)
        spots.append(Spot("card", face.name, stack.key, nth))
        spots += [] if nth else [Spot("laid", face.name, stack.key)]
    if index >= 0 and not (is_seen and layout == "fan"):  # A fan is drawn sorted.
        spots.append(Spot("position", str(index + 1), stack.key))
    if stack.slot is not None:
        spots.append(Spot("slot", str(stack.slot), stack.key))
    if face and has_more(face):
        spots.append(Spot("look", face.name, stack.key, index))
    return spots
