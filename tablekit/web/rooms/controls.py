"""A seat's controls, worked out again only if they could have changed.

While seats choose together, most updates are of others' sealed picks. With large hands, listing
every attempt afresh for each of those would be a third of the server's work.
"""

import attrs

from tablekit.core.hidden.views import LogEntry, View
from tablekit.core.internal import blaming, rulebook
from tablekit.core.play.match import Match
from tablekit.display.controls import Controls, controls_of
from tablekit.display.faces import Cast

NO_CONTROLS = Controls("", (), ())


@attrs.frozen
class Known:
    """Controls, with what they rest on."""

    controls: Controls
    basis: tuple[object, ...]
    log_length: int


def caught_up(known: Known | None, match: Match, view: View, turn: str, cast: Cast) -> Known:
    """The controls of a seat's view, whose log runs on from where `known` was made, if it was."""
    assert view.seat is not None, "a spectator has no controls"
    prompt = rulebook(view.game).stages[view.phase].prompt
    with blaming(match, "wording the prompt"):
        asked = prompt(view) if callable(prompt) and view.seat in view.to_act else None
    basis = (view.seat, turn, cast.names, asked, match.legal_moves(view.seat))
    is_same = known and (known.basis, known.log_length) == (basis, view.since)
    if known and is_same and all(map(_is_sealed, view.log)):
        return Known(known.controls, basis, view.log_length)
    return Known(controls_of(match, view.seat, cast, listed=True), basis, view.log_length)


def _is_sealed(entry: LogEntry) -> bool:
    if entry["kind"] == "move":
        return not any(entry["cards"])
    return entry["kind"] == "play" and not entry["move"]
