"""What a viewer is shown of a match: its log in words, and its scene at each pause and now."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import attrs

from tablekit.core.hidden.views import View
from tablekit.display.faces import Cast
from tablekit.display.narration import Line, narrate
from tablekit.display.scene import Scene, scene_of
from tablekit.web.protocol.edits import edits
from tablekit.web.rooms.catalogue import Catalogue
from tablekit.web.rooms.history import replaying
from tablekit.web.rooms.live_match import LiveMatch
from tablekit.web.storage.store import PastMatch, StoredMatch

_MOST_PAUSES = 8
"""Someone who has missed more is shown only the latest."""


class SceneAndLog(NamedTuple):
    """The lines that lead up to a scene."""

    log: list[Line]
    scene: Scene | None


@attrs.define
class SceneEdits:
    """Gives each scene as edits of the one before."""

    _scene: Scene | None = None

    def of(self, moments: Sequence[SceneAndLog]) -> list[dict[str, Any]]:
        """Moments, as protocol 2 has them."""
        edited = []
        for log, scene in moments:
            edited.append({"log": log, "scene": scene and edits(self._scene, scene)})
            self._scene = scene or self._scene
        return edited


def moments_of(play: LiveMatch, seat: int | None, first: int, is_news: bool) -> list[SceneAndLog]:
    """From an entry of the log on. Only news has pauses."""
    pauses, cast = play.match.pauses(seat, first) if is_news else [], play.cast
    view = play.view(seat, pauses[-1].log_length + 1 if pauses else first)
    return [
        SceneAndLog(_log(play, each), scene_of(each, cast) if later <= _MOST_PAUSES else None)
        for later, each in zip(range(len(pauses), -1, -1), [*pauses, view], strict=True)
    ]


def review_of(
    catalogue: Catalogue, stored: StoredMatch, history: Sequence[PastMatch], seat: int | None
) -> tuple[LiveMatch, list[dict[str, Any]]]:
    """A finished match, and what a seat was shown at its start and after each step."""
    steps, scenes = [], SceneEdits()
    for play in replaying(catalogue, stored, history):
        first = play.changed_since(play.revision - 1) if play.revision else 0
        moments = scenes.of(moments_of(play, seat, first, is_news=play.revision > 0))
        steps.append({"log_from": first, "moments": moments})
    return play, steps


def _log(play: LiveMatch, view: View) -> list[Line]:
    """Each line names whoever had the seat at the time, and the table's remarks come between."""
    driver, lines = play.driver, _lines(view, play.cast)
    for players in {each.players for each in driver.handovers if each.until > view.since}:
        then = _lines(view, Cast.of(view.game, [player.name for player in players]))
        lines = [line for line in lines if driver.players_at(line.index) != players]
        lines += [line for line in then if driver.players_at(line.index) == players]
    remarks = [
        Line(at, remark.text, kind="remark")
        for at, remark in play.remarks
        if view.since <= at <= view.log_length
    ]
    return sorted([*remarks, *lines], key=lambda line: line.index) if play.remarks else lines


def _lines(view: View, cast: Cast) -> list[Line]:
    """The log in words, less a line for each sealed pick of someone who is still picking."""

    def is_noise(line: Line) -> bool:
        entry = view.log[line.index - view.since]
        return entry["kind"] == "play" and not entry["move"] and line.seat in view.to_act

    return [line for line in narrate(view, cast) if not is_noise(line)]
