"""A seat's controls, worked out again only if they could have changed.

While seats choose together, most updates are of others' sealed picks. With large hands, listing
every attempt afresh for each of those would be a third of the server's work.
"""

from typing import NamedTuple

from msgspec.structs import replace

from tablekit import Match, View
from tablekit.core.internal import blaming, may_resign, sealed_round, stage_of
from tablekit.display.choosing.controls import Controls, controls_of
from tablekit.display.choosing.pieces import Control
from tablekit.display.faces import Cast
from tablekit.web.rooms.moments import is_sealed

NO_CONTROLS = Controls("", (), ())
_MOST_PIECES = 80
"""In the attempts of one action that are sent. With more, the refused ones are left out."""


class Known(NamedTuple):
    """Controls, with what they rest on."""

    controls: Controls
    brief: Controls
    """Protocol 2's."""
    listed: Controls | None
    """Protocol 1's, in which nothing is stepwise; None if no client has needed them."""
    basis: tuple[object, ...] | None
    log_length: int
    round: int | None
    """The sealed round in which they were made."""


def caught_up(
    known: Known | None, match: Match, view: View, turn: str, cast: Cast, lists: bool
) -> Known:
    """The controls of a seat's view, whose log runs on from where `known` was made, if it was."""
    seat = view.seat
    assert seat is not None, "a spectator has no controls"
    together = sealed_round(match)
    if known and (known.log_length, known.round) != (view.since, together):
        known = None
    movers = [entry["seat"] for entry in view.log if entry["kind"] == "play"]
    if seat not in view.to_act:
        # Only in a sealed round can a move be taken back once another has followed it.
        is_settled = together is None or (known and not known.controls.taken)
        has_passes = any(entry.get("built_in") for entry in view.log)  # Whose is not told.
        if is_settled and movers and seat not in movers and not has_passes:
            idle = Controls("", (), (), may_resign(match, seat))
        else:
            idle = controls_of(match, seat, cast, view=view)
        return Known(idle, idle, idle, None, view.log_length, together)
    basis = None if together is None else _basis(match, view, seat, turn, cast)
    if known and basis and known.basis == basis and all(map(is_sealed, view.log)):
        controls, brief, listed = known.controls, known.brief, known.listed
    else:
        earlier = known.controls.actions if known and movers == [seat] else ()
        batch = max(earlier[0].batch - 1, 0) if earlier else 0
        controls = controls_of(match, seat, cast, view=view, batch=batch)
        is_stepwise = any(each.stepwise for each in controls.actions)
        listed = None if is_stepwise else replace(controls, choices=None)
        brief = briefly(controls)
    if lists and not listed:
        listed = controls_of(match, seat, cast, listed=True)
    return Known(controls, brief, listed, basis, view.log_length, together)


def briefly(controls: Controls) -> Controls:
    """Without long lists of refused attempts, which taps make needless. The legal come first."""

    def brief(action: Control) -> Control:
        if len(action.attempts) * len(action.asks) <= _MOST_PIECES:
            return action
        legal = sum(not each.refusal for each in action.attempts)
        return replace(action, attempts=action.attempts[: legal or 1])

    return replace(controls, actions=tuple(map(brief, controls.actions)))


def _basis(match: Match, view: View, seat: int, turn: str, cast: Cast) -> tuple[object, ...] | None:
    """What controls rest on in a sealed round, where moves are few enough to compare."""
    stage = stage_of(match)
    if view.question or not stage.is_small:
        return None
    with blaming(match, "wording the prompt"):
        prompt = stage.prompt(view) if callable(stage.prompt) else None
    return turn, cast.names, prompt, match.legal_moves(seat)
