"""What a viewer is shown of a match: its log in words, and its scene at each pause and now."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from tablekit.core.hidden.views import LogEntry, View
from tablekit.core.internal import asking, views_for
from tablekit.core.play.match import Match
from tablekit.display.faces import Cast
from tablekit.display.scene.scenes import Scene, Scenes
from tablekit.display.words.narration import Line, narrate_each
from tablekit.driver.driver import Driver
from tablekit.web.storage.store import Remark

_MOST_PAUSES = 8
"""Someone who has missed more is shown only the latest."""


class SceneAndLog(NamedTuple):
    """A moment: the lines that lead up to a scene."""

    log: list[Line]
    scene: Scene | None


def discreet_views(
    match: Match, seats: Sequence[int | None], since: int, pauses: bool
) -> list[list[View]]:
    """For each moment, the view of each seat."""
    *earlier, present = views_for(match, seats, since, pauses)
    return [*earlier, [discreet(view, match) for view in present]]


def moments_of(
    moments: Sequence[Sequence[View]],
    driver: Driver,
    scenes: Scenes,
    remarks: Sequence[tuple[int, Remark]],
) -> list[tuple[SceneAndLog, ...]]:
    """From the views of each moment, the moments of each viewer."""
    first_shown = len(moments) - 1 - _MOST_PAUSES
    shown = [
        [
            SceneAndLog(log, scenes.of(view) if at >= first_shown else None)
            for view, log in zip(views, _logs(views, driver, scenes.cast, remarks), strict=True)
        ]
        for at, views in enumerate(moments)
    ]
    return [*zip(*shown, strict=True)]


def discreet(view: View, match: Match) -> View:
    """The view without who has passed, where only those who could have answered can pass."""
    asked = asking(match) if view.question else None
    if not (asked and asked.is_telling):
        return view
    to_act = tuple(seat for seat in asked.seats if seat != view.seat or seat in view.to_act)
    return attrs.evolve(view, to_act=to_act)


def is_sealed(entry: LogEntry) -> bool:
    """Whether an entry tells only that somebody has chosen, or that unseen cards have moved."""
    if entry["kind"] == "move":
        return not any(entry["cards"])
    return entry["kind"] == "play" and "action" not in entry


def _logs(
    views: Sequence[View], driver: Driver, cast: Cast, remarks: Sequence[tuple[int, Remark]]
) -> list[list[Line]]:
    """Each line names whoever had the seat at the time, and the table's remarks come between."""
    logs = _lines(views, cast)
    if not (remarks and views):
        return logs
    since, end = views[0].since, views[0].log_length
    for players in {each.players for each in driver.handovers if each.until > since}:
        earlier = _lines(views, Cast.of(cast.game, [player.name for player in players]))
        logs = [
            [line for line in now if driver.players_at(line.index) != players]
            + [line for line in then if driver.players_at(line.index) == players]
            for now, then in zip(logs, earlier, strict=True)
        ]
    said = [Line(at, remark.text, kind="remark") for at, remark in remarks if since <= at <= end]
    return [sorted([*said, *lines], key=lambda line: line.index) for lines in logs]


def _lines(views: Sequence[View], cast: Cast) -> list[list[Line]]:
    """The logs in words, less a line for each sealed pick of someone who is still picking."""
    are_quiet = [*map(_is_one_more_pick, views)]
    loud = [view for view, is_quiet in zip(views, are_quiet, strict=True) if not is_quiet]
    told = iter(narrate_each(loud, cast))
    return [
        [] if is_quiet else [line for line in next(told) if not _is_noise(line, view)]
        for view, is_quiet in zip(views, are_quiet, strict=True)
    ]


def _is_one_more_pick(view: View) -> bool:
    """The commonest news by far, and not worth putting in words first."""
    if not all(map(is_sealed, view.log)):
        return False
    movers = [entry["seat"] for entry in view.log if entry["kind"] == "play"]
    return len(movers) == 1 and movers[0] in view.to_act


def _is_noise(line: Line, view: View) -> bool:
    entry = view.log[line.index - view.since]
    return line.seat in view.to_act and entry["kind"] == "play" and is_sealed(entry)
