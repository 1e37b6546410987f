"""Looking closely at one card of a scene."""

from collections.abc import Iterator
from functools import lru_cache

import attrs

from tablekit.core.errors import IllegalMove
from tablekit.core.internal import unspoken
from tablekit.core.text import folded, listed, quoted
from tablekit.display.choosing.spots import card_spots
from tablekit.display.choosing.taps import Spot
from tablekit.display.faces import Front
from tablekit.display.scene.scenes import Scene, Stack


@attrs.frozen
class CloseUp:
    """A card where it lies."""

    stack: Stack
    index: int

    @property
    def face(self) -> Front | None:
        """Its front, unless it lies face down."""
        return self.stack.cards[self.index] if self.stack.cards else None

    @property
    def facts(self) -> list[str]:
        """Its title, and then all else that is written on it."""
        face = self.face
        if not face:
            return ["Face down"]
        return [str(face), *filter(None, (*face.text.split("\n"), face.details))]


def stacks_of(scene: Scene) -> dict[str, Stack]:
    """Every stack that a scene has, by key, the viewer's own first."""
    own = scene.own.areas if scene.own else ()
    areas = [*own, *scene.areas, *(area for panel in scene.others for area in panel.areas)]
    return {stack.key: stack for area in areas for stack in area.stacks}


@lru_cache(maxsize=256)
def spots_in(stack: Stack) -> list[Spot]:
    """The spot of each of a stack's cards."""
    faces = stack.cards or [None] * stack.count
    return card_spots(stack.key, [face.name if face else "" for face in faces])


def card_at(scene: Scene, spot: Spot | None) -> CloseUp | None:
    """The card that is drawn at a spot."""
    if spot and spot.is_on_table and (stack := stacks_of(scene).get(spot.stack)) and stack.count:
        spots = spots_in(stack)
        return CloseUp(stack, spots.index(spot) if spot in spots else stack.count - 1)
    return None


def card_called(scene: Scene, typed: str) -> CloseUp:
    """The card in sight with a name or a title, or the start of one. IllegalMove says why none."""
    if not (wanted := unspoken(typed)):
        raise IllegalMove("type look, and then a card's name")
    shown = list(_face_up(scene))
    found = [each for each in shown if {wanted, folded(typed)} & {*each[0]}] or [
        each for each in shown if any(name.startswith(wanted) for name in each[0])
    ]
    titles = list(dict.fromkeys(face.label for _, face, _ in found))
    if not found:
        raise IllegalMove(f"there is no {quoted(typed)} in sight")
    if titles[1:]:
        raise IllegalMove(f"{quoted(typed)} could be {listed(titles[:6], 'or')}")
    return found[0][2]


def _face_up(scene: Scene) -> Iterator[tuple[tuple[str, str], Front, CloseUp]]:
    for stack in stacks_of(scene).values():
        for index, face in enumerate(stack.cards):
            if face and face.name:
                yield (folded(face.name), folded(face.label)), face, CloseUp(stack, index)
