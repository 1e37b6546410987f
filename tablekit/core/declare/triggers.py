"""Functions that run when cards enter or leave a zone."""

from collections.abc import Callable

import attrs

Reaction = Callable[..., object]


@attrs.frozen(eq=False)
class Trigger:
    """Make one with `on_enter` or `on_leave`, and list it in `tablekit_triggers`."""

    zones: tuple[str, ...]
    on_entering: bool
    run: Reaction


def on_enter(*zones: str) -> Callable[[Reaction], Trigger]:
    """Declare `run(table, card, source, to)` for each card that comes into one of these zones.

    It takes as many of those as it needs, and may be `async`. It waits until the effect that
    moved the card has finished, or is about to ask a question.
    """
    return _declaring(zones, on_entering=True)


def on_leave(*zones: str) -> Callable[[Reaction], Trigger]:
    """As `on_enter`, for each card that leaves. It sees the card's counters as they were."""
    return _declaring(zones, on_entering=False)


def _declaring(zones: tuple[str, ...], on_entering: bool) -> Callable[[Reaction], Trigger]:
    if not zones or not all(isinstance(zone, str) for zone in zones):
        raise TypeError('a trigger names its zone, as in @on_enter("field")')
    return lambda run: Trigger(zones, on_entering, run)
