"""The pass that a table makes by itself, so that nobody has to tap their only choice."""

from collections.abc import Collection

from tablekit import Match
from tablekit.core.internal import DECLINE
from tablekit.display.choosing.controls import Controls


def is_forced_to_pass(match: Match, seat: int, controls: Controls, people: Collection[int]) -> bool:
    """Whether a seat can only pass, and the speed of that would tell no other person anything.

    It would, if the seat sees something that they do not: that could be why it has no choice.
    """
    possible = [each for each in controls.actions if each.is_possible]
    if [(each.name, each.asks) for each in possible] != [(DECLINE.action, ())]:
        return False
    if len(people) == 1:
        return True
    own, public = (match.view(each, match.log_length) for each in (seat, None))
    return (own.zones, own.counters, own.hints) == (public.zones, public.counters, public.hints)
