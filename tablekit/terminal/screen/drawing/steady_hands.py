"""Keeping a hand's cards where they are while their holder picks several of them."""

from collections import Counter
from collections.abc import Sequence

from tablekit.display.faces import Front
from tablekit.display.scene.scenes import Scene

Fan = tuple[Front | None, ...]


class SteadyHands:
    """`places` has, by stack, the viewer's fans as they were before any card left them."""

    def __init__(self) -> None:
        self.places: dict[str, Fan] = {}

    def note(self, scene: Scene, *, is_choosing: bool) -> None:
        """Take in the table. The gaps close when the turn is over, or when a new card comes."""
        areas = scene.own.areas if scene.own and is_choosing else ()
        fans = {s.key: s.cards for area in areas if area.layout == "fan" for s in area.stacks}
        self.places = {
            key: was if Counter(now) <= Counter(was := self.places.get(key, now)) else now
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
