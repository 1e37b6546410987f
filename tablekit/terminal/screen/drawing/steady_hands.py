"""Keeping a hand's cards where they are while their holder picks several of them."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tablekit.display.faces import Front
from tablekit.display.scene.scenes import Area

Fan = tuple[Front | None, ...]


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
