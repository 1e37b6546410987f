"""What a viewer is shown of a match: its log in words, and its scene at each pause and now."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from tablekit.core.hidden.views import LogEntry, View
from tablekit.core.internal import asking
from tablekit.core.play.match import Match
from tablekit.display.faces import Cast
from tablekit.display.narration import Line, narrate
from tablekit.display.scene import Scene
from tablekit.driver.driver import Driver
from tablekit.web.storage.store import Remark


class SceneAndLog(NamedTuple):
    """A moment: the lines that lead up to a scene."""

    log: list[Line]
    scene: Scene | None


def discreet(view: View, match: Match) -> View:
    """The view without who has passed, where only those who could have answered can pass."""
    asked = asking(match) if view.question else None
    if not (asked and asked.is_telling):
        return view
    to_act = tuple(seat for seat in asked.seats if seat != view.seat or seat in view.to_act)
    return attrs.evolve(view, to_act=to_act)


def log_of(
    view: View, driver: Driver, cast: Cast, remarks: Sequence[tuple[int, Remark]]
) -> list[Line]:
    """Each line names whoever had the seat at the time, and the table's remarks come between."""
    lines = _lines(view, cast)
    if not remarks:
        return lines
    for players in {each.players for each in driver.handovers if each.until > view.since}:
        then = _lines(view, Cast.of(view.game, [player.name for player in players]))
        lines = [line for line in lines if driver.players_at(line.index) != players]
        lines += [line for line in then if driver.players_at(line.index) == players]
    said = [
        Line(at, remark.text, kind="remark")
        for at, remark in remarks
        if view.since <= at <= view.log_length
    ]
    return sorted([*said, *lines], key=lambda line: line.index)


def is_bystander(view: View) -> bool:
    """Whether no card came to or left a seat, so that an equal log reads the same to it."""
    keys = (e[end] for e in view.log if e["kind"] == "move" for end in ("from", "to"))
    return all(key.split(":")[1:2] != [str(view.seat)] for key in keys)


def is_sealed(entry: LogEntry) -> bool:
    """Whether an entry tells only that somebody has chosen, or that unseen cards have moved."""
    if entry["kind"] == "move":
        return not any(entry["cards"])
    return entry["kind"] == "play" and "action" not in entry


def _lines(view: View, cast: Cast) -> list[Line]:
    """The log in words, less a line for each sealed pick of someone who is still picking."""

    def is_noise(line: Line) -> bool:
        entry = view.log[line.index - view.since]
        return entry["kind"] == "play" and is_sealed(entry) and line.seat in view.to_act

    movers = [entry["seat"] for entry in view.log if entry["kind"] == "play"]
    if len(movers) == 1 and movers[0] in view.to_act and all(map(is_sealed, view.log)):
        return []  # The commonest news by far, and not worth putting in words first.
    return [line for line in narrate(view, cast) if not is_noise(line)]
