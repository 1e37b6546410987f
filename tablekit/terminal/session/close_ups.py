"""Looking closely at one card of a scene."""

from functools import lru_cache

from tablekit import IllegalMove
from tablekit.core.internal import unspoken
from tablekit.core.text import folded, listed, quoted
from tablekit.display.choosing.spots import card_spots
from tablekit.display.choosing.taps import Spot
from tablekit.display.faces import Front
from tablekit.display.scene.scenes import Scene, Stack

_FACE_DOWN = Front("back", "Face down")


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


def card_at(scene: Scene, spot: Spot | None) -> Front | None:
    """The card that is drawn at a spot."""
    if spot and spot.is_on_table and (stack := stacks_of(scene).get(spot.stack)) and stack.count:
        spots, faces = spots_in(stack), stack.cards or [None] * stack.count
        return faces[spots.index(spot) if spot in spots else -1] or _FACE_DOWN
    return None


def card_called(scene: Scene, typed: str) -> Front:
    """The card in sight with a name or a title, or the start of one. IllegalMove says why none."""
    if not (wanted := unspoken(typed)):
        raise IllegalMove("type look, and then a card's name")
    faces = (face for stack in stacks_of(scene).values() for face in stack.cards if face)
    shown = {face: (folded(face.name), folded(face.label)) for face in faces if face.name}
    found = [face for face, names in shown.items() if {wanted, folded(typed)} & {*names}] or [
        face for face, names in shown.items() if any(name.startswith(wanted) for name in names)
    ]
    titles = list(dict.fromkeys(face.label for face in found))
    if not found:
        raise IllegalMove(f"there is no {quoted(typed)} in sight")
    if titles[1:]:
        raise IllegalMove(f"{quoted(typed)} could be {listed(titles[:6], 'or')}")
    return found[0]
