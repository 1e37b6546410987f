"""The times at which play stops for everyone to look: a trick, a moment, a score sheet."""

import attrs

from tablekit import Match, View
from tablekit.display.faces import Cast
from tablekit.display.moments.spotlights import PAUSE
from tablekit.display.words.narration import Line
from tablekit.display.words.telling import seconds_at, told
from tablekit.terminal.session.sitting import Sitting, with_open_hands


@attrs.define
class Pause:
    """A view to look at, or a line of its log, of whose rows or pairs `turned` are on show."""

    view: View
    line: Line | None = None
    turned: int = 0

    @property
    def beats(self) -> tuple[float, ...]:
        """The seconds of each of its steps."""
        return self.line.spotlight.beats if self.line and self.line.spotlight else (PAUSE,)

    @property
    def is_turning(self) -> bool:
        """Whether more is to come, one by one. A single row or pair is there at once."""
        return len(self.beats) > 2 and self.turned < len(self.beats) - 1

    @property
    def is_brief(self) -> bool:
        """Whether it ends by itself."""
        line = self.line
        return bool(line and line.spotlight and not (line.spotlight.stays or line.columns))

    @property
    def is_private(self) -> bool:
        """Whether it is for its viewer alone."""
        return bool(self.line and self.line.kind == "whisper")


def pauses_of(match: Match, cast: Cast, seat: int | None, since: int) -> list[Pause]:
    """What a viewer has to look at from an entry of the log on."""
    views, pauses = match.pauses(seat, since), []
    rest = match.view(seat, views[-1].log_length + 1 if views else since)
    for view in (*views, rest):
        lines = told(match, view, cast)
        own = [Pause(view, line) for line in lines if line.spotlight and line.spotlight.beats]
        is_compared = any(line.columns for line in lines)
        is_a_stop = view is not rest and seconds_at(view, lines) and not is_compared
        pauses += own + [Pause(view)] * bool(is_a_stop)
    return pauses


def pauses_since(sitting: Sitting, viewer: int | None, since: int) -> list[Pause]:
    """The same at a sitting, whose hands may be open."""
    match = sitting.shown
    pauses = pauses_of(match, sitting.cast, viewer, since) if since < match.log_length else []
    for pause in pauses if sitting.open_hands else ():
        at, seats = pause.view.log_length, sitting.game.seating.seats
        own = [(match.pauses(seat, at) or [match.view(seat, at)])[0] for seat in seats]
        pause.view = with_open_hands(pause.view, own)
    return pauses
