"""What is pointed at, chosen, on offer and new: all that goes on top of a scene.

A hand's cards keep their places while their holder picks several of them.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import attrs

from tablekit.display.choosing.taps import Spot, Tap
from tablekit.display.faces import Front
from tablekit.display.scene.scenes import Area, Stack
from tablekit.terminal.screen.drawing.cards import Availability, Pose, Size, has_more
from tablekit.terminal.screen.drawing.palette import Palette
from tablekit.terminal.session.close_ups import spots_in
from tablekit.terminal.session.moments import Moment

_LOOKS: dict[str, Availability] = {"chosen": "chosen", "wanted": "wanted"}
Fan = tuple[Front | None, ...]


@attrs.frozen
class Highlights:
    """All that drawing needs besides the scene."""

    palette: Palette
    moment: Moment
    cursor: Spot | None = None
    taps: Mapping[Spot, Tap] = attrs.field(factory=dict)
    places: Mapping[str, Fan] = attrs.field(factory=dict)
    """For some fans, all the cards that they held when this turn began."""

    @property
    def offered(self) -> set[str]:
        """The stacks in which something can be chosen."""
        return {spot.stack for spot in self.taps if spot.is_on_table}

    def pose(self, stack: Stack, index: int, size: Size, width: int) -> Pose:
        """How to draw a stack's card, or with an index of -1 the space where it has none."""
        card = spots_in(stack)[index] if index >= 0 else None
        face = stack.cards[index] if stack.cards and card else None
        spot = card if face and has_more(face) else None
        state: Availability = "plain"
        if tap := (card and self.taps.get(card)) or self.taps.get(Spot("stack", "", stack.key)):
            spot, state = tap.spot, _LOOKS.get(tap.look, state)
            # A slot's cards must stay easy to read while someone works out where theirs fits.
            state = "refused" if tap.refusal and spot == card else state
        is_new = (stack.key, index) in self.moment.new_cards
        is_pointed = bool(spot) and spot == self.cursor
        return Pose(self.palette, size, width, state, is_pointed, is_new, spot)


def steadied(places: Mapping[str, Fan], areas: Sequence[Area]) -> dict[str, Fan]:
    """By stack, the fans as they were before any card left them. A new card closes the gaps."""
    fans = {s.key: s.cards for area in areas if area.layout == "fan" for s in area.stacks}
    return {
        key: was if Counter(now) <= Counter(was := places.get(key, now)) else now
        for key, now in fans.items()
    }


def indexes_in(places: Sequence[Front | None], held: Fan) -> list[int | None]:
    """For each place, the index of the card that is still in it."""
    found: list[int | None] = []
    at = 0
    for face in places:
        is_there = at < len(held) and held[at] == face
        found.append(at if is_there else None)
        at += is_there
    return found if at == len(held) else [*range(len(held))]
