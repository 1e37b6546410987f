"""What a viewer is shown of a match: its log in words, and its scene at each pause and now."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

from tablekit import Match, View
from tablekit.core.internal import LogEntry
from tablekit.display.faces import Cast
from tablekit.display.scene.scenes import Scene, Scenes
from tablekit.display.words.narration import Line, narrate_each
from tablekit.display.words.telling import noted_sheets, seconds_at, with_sheets
from tablekit.web.storage.store import Remark

_MOST_PAUSES = 8
"""Someone who has missed more is shown only the latest."""


class SceneAndLog(NamedTuple):
    """A moment: the lines that lead up to a scene."""

    log: list[Line]
    scene: Scene | None
    seconds: float = 0
    """How long a pause's scene is to be looked at."""


class PlacedRemark(NamedTuple):
    """A remark, with the entry of the log before which it stands, and the names until then."""

    at: int
    remark: Remark
    names: tuple[str, ...]


def moments_of(
    match: Match, moments: Sequence[Sequence[View]], scenes: Scenes, remarks: Sequence[PlacedRemark]
) -> list[tuple[SceneAndLog, ...]]:
    """From the views of each moment, the moments of each viewer."""
    first_shown = len(moments) - 1 - _MOST_PAUSES
    sheets = noted_sheets(match, scenes.cast, moments[0][0].since) if moments[0] else {}

    def moment(at: int, view: View, lines: list[Line]) -> SceneAndLog:
        log, is_pause = with_sheets(lines, view, sheets), at < len(moments) - 1
        scene = scenes.of(view) if at >= first_shown else None
        return SceneAndLog(log, scene, seconds_at(view, log) if is_pause else 0)

    shown = [
        [*map(moment, repeat(at), views, _logs(views, scenes.cast, remarks))]
        for at, views in enumerate(moments)
    ]
    return [*zip(*shown, strict=True)]


def is_sealed(entry: LogEntry) -> bool:
    """Whether an entry tells only that somebody has chosen, or that unseen cards have moved."""
    if entry["kind"] == "move":
        return not any(entry["cards"])
    return entry["kind"] == "play" and "action" not in entry


def _logs(views: Sequence[View], cast: Cast, remarks: Sequence[PlacedRemark]) -> list[list[Line]]:
    """Each line names whoever had the seat at the time, and the table's remarks come between."""
    logs = _lines(views, cast)
    if not (remarks and views):
        return logs
    since, end = views[0].since, views[0].log_length

    def names_at(line: Line) -> tuple[str, ...]:
        return next((each.names for each in remarks if line.index < each.at), cast.names)

    for names in {each.names for each in remarks if each.at > since} - {cast.names}:
        logs = [
            [line for line in now if names_at(line) != names]
            + [line for line in then if names_at(line) == names]
            for now, then in zip(logs, _lines(views, Cast.of(cast.game, names)), strict=True)
        ]
    said = [Line(at, it.text, kind="remark") for at, it, _ in remarks if since <= at <= end]
    return [sorted([*said, *lines], key=lambda line: line.index) for lines in logs]


def _lines(views: Sequence[View], cast: Cast) -> list[list[Line]]:
    """The logs in words, less a line for each sealed pick of someone who is still picking."""
    told = zip(views, narrate_each(views, cast), strict=True)
    return [[line for line in lines if not _is_noise(line, view)] for view, lines in told]


def _is_noise(line: Line, view: View) -> bool:
    entry = view.log[line.index - view.since]
    return line.seat in view.to_act and entry["kind"] == "play" and is_sealed(entry)
