"""A seat's controls, worked out again only if they could have changed.

While seats choose together, most updates are of others' sealed picks. With large hands, listing
every attempt afresh for each of those would be a third of the server's work.
"""

from typing import NamedTuple

from tablekit.core.hidden.views import View
from tablekit.core.internal import blaming, may_resign, sealed_round, stage_of
from tablekit.core.play.match import Match
from tablekit.display.controls import Controls, controls_of
from tablekit.display.faces import Cast
from tablekit.web.rooms.moments import is_sealed

NO_CONTROLS = Controls("", (), ())


class Known(NamedTuple):
    """Controls, with what they rest on."""

    controls: Controls
    listed: Controls | None
    """Protocol 1's, in which nothing is stepwise; None if no client has needed them."""
    basis: tuple[object, ...] | None
    log_length: int


def caught_up(
    known: Known | None, match: Match, view: View, turn: str, cast: Cast, lists: bool
) -> Known:
    """The controls of a seat's view, whose log runs on from where `known` was made, if it was."""
    seat = view.seat
    assert seat is not None, "a spectator has no controls"
    if seat not in view.to_act and (_has_only_watched(known, view) or not match.open_moves(seat)):
        idle = Controls("", (), (), may_resign(match, seat))
        return Known(idle, idle, None, view.log_length)
    basis = _basis(match, view, seat, turn, cast)
    is_same = known and basis and (known.basis, known.log_length) == (basis, view.since)
    if known and is_same and all(map(is_sealed, view.log)):
        controls, listed = known.controls, known.listed
    else:
        controls = controls_of(match, seat, cast, view=view)
        listed = None if any(each.stepwise for each in controls.actions) else controls
    if lists and not listed:
        listed = controls_of(match, seat, cast, listed=True)
    return Known(controls, listed, basis, view.log_length)


def _has_only_watched(known: Known | None, view: View) -> bool:
    """Whether a seat had nothing to take back, and since then only others have moved."""
    movers = [entry["seat"] for entry in view.log if entry["kind"] == "play"]
    is_on = known and known.log_length == view.since and not known.controls.taken
    return bool(is_on and movers and view.seat not in movers)


def _basis(match: Match, view: View, seat: int, turn: str, cast: Cast) -> tuple[object, ...] | None:
    """Only in a sealed round, and where moves are few enough to compare."""
    stage = stage_of(match)
    if sealed_round(match) is None or view.question or not stage.is_small:
        return None
    with blaming(match, "wording the prompt"):
        prompt = stage.prompt(view) if callable(stage.prompt) and seat in view.to_act else None
    return turn, cast.names, prompt, match.legal_moves(seat)
