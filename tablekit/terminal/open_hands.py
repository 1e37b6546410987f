"""Playing with every hand face up, as people do to teach a child."""

from collections.abc import Sequence

import attrs

from tablekit.core.declare.zones import FAN, SEAT
from tablekit.core.hidden.views import View
from tablekit.core.internal import rulebook

_LARGEST_HAND = 20
"""Larger ones would fill the table, so they stay face down."""


def with_open_hands(view: View, own_views: Sequence[View]) -> View:
    """A view in which the others' hands show, given each seat's own view of the same moment."""
    zones = dict(view.zones)
    for place in rulebook(view.game).places:
        is_hand = place.zone.per is SEAT and place.zone.layout is FAN
        if is_hand and place.owner is not None and not all(zones[place.key]):
            held = own_views[place.owner].zones[place.key]
            zones[place.key] = held if len(held) <= _LARGEST_HAND else zones[place.key]
    return attrs.evolve(view, zones=zones)
