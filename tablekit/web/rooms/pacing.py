"""How long a table waits for people to take in its moments. Its bots and clocks go by this."""

from collections.abc import Iterable
from time import monotonic

import attrs

from tablekit.display.words.telling import seconds_to_watch
from tablekit.web.rooms.live_match import LiveMatch


@attrs.define
class Pacing:
    """For one match."""

    until: float = 0
    """When all that is on show will have been seen."""
    is_skipping: bool = False
    """Whether the people are all out, and have asked not to watch the bots."""
    _revision: int = 0
    """The latest that had something to show."""
    _seen: dict[str, int] = attrs.field(factory=dict)
    """By holder, the latest revision that they have tapped through."""

    def follow(self, play: LiveMatch, before: int, share: float) -> None:
        """Allow a share of the time for what has happened since an earlier revision."""
        self.is_skipping = self.is_skipping and are_all_out(play)
        if self.is_skipping or not share:
            return
        if seconds := seconds_to_watch(play.showing.match, play.cast, play.changed_since(before)):
            self.until = max(self.until, monotonic() + share * seconds)
            self._revision = play.revision

    def note_seen(self, holder: str, revision: int, players: Iterable[str]) -> None:
        """Once all of some players have seen everything, there is nothing to wait for."""
        self._seen[holder] = revision
        if all(self._seen.get(each, -1) >= self._revision for each in players):
            self.until = min(self.until, monotonic())


def are_all_out(play: LiveMatch) -> bool:
    """Whether only bots are left playing."""
    shown = play.showing.match
    return set(play.driver.people).isdisjoint(shown.view(None, shown.log_length).playing)
