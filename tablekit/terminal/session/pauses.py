"""The times at which play stops for everyone to look: a trick, a reveal, a score sheet."""

import attrs

from tablekit.core.hidden.views import View
from tablekit.core.play.match import Match
from tablekit.display.faces import Cast
from tablekit.terminal.session.moments import Moment, moment_of, pauses_of
from tablekit.terminal.session.open_hands import with_open_hands
from tablekit.terminal.session.score_sheet import ScoreSheet, sheets_since
from tablekit.terminal.session.sitting import Sitting


@attrs.define
class Pause:
    """A view to look at. Where it compares rows of cards, the first `turned` pairs are face up."""

    view: View
    sheet: ScoreSheet | None = None
    turned: int = 0

    @property
    def pairs(self) -> int:
        """How many pairs there are to turn over, one at a time."""
        notes = [len(entry["notes"]) for entry in self.view.log if entry["kind"] == "compare"]
        return most if (most := max(notes, default=0)) > 1 else 0

    @property
    def is_turning(self) -> bool:
        """Whether some pairs are still face down."""
        return self.turned < self.pairs

    def moment(self, match: Match, before: View | None, cast: Cast) -> Moment:
        """What is on the table."""
        turned = self.turned if self.is_turning else None
        moment = moment_of(match, self.view, before, cast, is_pause=True, turned=turned)
        return attrs.evolve(moment, sheet=self.sheet)


def pauses_since(sitting: Sitting, viewer: int | None, since: int) -> list[Pause]:
    """What has come to be looked at since an entry of the log."""
    match = sitting.match
    if since == match.log_length:
        return []
    views = pauses_of(match, viewer, since)
    if sitting.open_hands and views:
        own = [pauses_of(match, seat, since) for seat in sitting.game.seating.seats]
        views = [with_open_hands(view, each) for view, *each in zip(views, *own, strict=True)]
    pauses = [Pause(view) for view in views]
    for sheet in [*sheets_since(match, sitting.cast, since).values()][-1:]:
        pauses.append(Pause(sitting.view(viewer, match.log_length), sheet))
    return pauses
