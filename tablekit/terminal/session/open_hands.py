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
    zones, states, hints = dict(view.zones), dict(view.states), dict(view.hints)
    present = dict(view.present)
    for place in rulebook(view.game).places:
        key, is_hand = place.key, place.zone.per is SEAT and place.zone.layout is FAN
        own = own_views[place.owner or 0] if is_hand else view
        if is_hand and not all(zones[key]) and len(own.zones[key]) <= _LARGEST_HAND:
            zones[key] = own.zones[key]
            for notes, theirs in (states, own.states), (hints, own.hints), (present, own.present):
                notes[key] = theirs.get(key, ())
    return attrs.evolve(view, zones=zones, states=states, hints=hints, present=present)
