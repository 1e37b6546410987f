"""A view, with what is new in it since its viewer last looked."""

from collections import Counter
from collections.abc import Iterator

import attrs
from msgspec.structs import replace

from tablekit import Match, View
from tablekit.core.internal import staged
from tablekit.display.faces import Cast
from tablekit.display.moments.sheets import ScoreSheet
from tablekit.display.scene.scenes import Reading, Scene, scene_of
from tablekit.display.words.narration import Line
from tablekit.display.words.telling import told
from tablekit.terminal.session.annotations import marked_scene
from tablekit.terminal.session.close_ups import stacks_of

_RECENT = 200
"""How many entries of the log a moment carries."""
_A_DEAL = 4
"""So many new cards in one stack, and no old one, are a deal: marking them all says nothing."""


@attrs.frozen
class Moment:
    """All that the table shows."""

    view: View
    scene: Scene
    lines: tuple[Line, ...]
    """The end of the log."""
    seen: int
    """The entry of the log at which the news starts."""
    new_cards: frozenset[tuple[str, int]]
    """The stack and the index of each."""
    new_readings: frozenset[Reading]
    is_pause: bool
    spotlit: Line | None = None
    """The line whose moment takes the place of the shared cards."""
    turned: int | None = None
    """While that comes a step at a time, how many of its rows or pairs are on show."""
    sheet: ScoreSheet | None = None
    """The last, once the match is over."""

    @property
    def is_showdown(self) -> bool:
        """Whether there is a moment that needs all the room, as all but single cards do."""
        columns = self.spotlit.columns if self.spotlit else ()
        return bool(self.spotlit) and (not columns or any(each.cards[1:] for each in columns))

    @property
    def calls(self) -> dict[int, str]:
        """The last thing that each seat has said in the news."""
        calls = [line.call for line in self.lines if line.call and line.index >= self.seen]
        return {} if self.spotlit else {seat: each.words for each in calls for seat in each.seats}


def moment_of(
    match: Match,
    view: View,
    before: View | None,
    cast: Cast,
    is_pause: bool = False,
    line: Line | None = None,
    turned: int | None = None,
) -> Moment:
    """Set out a view of the match, now or at a pause, which may be for one line of its log."""
    recent = with_log(match, view, view.log_length - _RECENT)
    scene, lines = scene_of(view, cast), told(match, recent, cast)
    old = scene_of(before, cast) if before else scene
    sheet = lines[-1].spotlight.sheet if scene.over and lines[-1].spotlight else None
    spotlit = line if line and line.spotlight and line.spotlight.covers else None
    if spotlit and (turned is not None or spotlit.kind == "sheet"):
        lines = [each for each in lines if each.index < spotlit.index]
    if spotlit and turned is not None:  # Neither the log nor a score may tell how it ends.
        scene = replace(scene, own=old.own, others=old.others, tracks=old.tracks)
    return Moment(
        view=recent,
        scene=marked_scene(scene),
        lines=tuple(line for line in lines if line.kind != "sheet"),
        seen=before.log_length if before else 0,
        new_cards=frozenset(_new_cards(scene, old)),
        new_readings=frozenset(_readings(scene) - _readings(old)),
        is_pause=is_pause,
        spotlit=spotlit,
        turned=turned,
        sheet=sheet,
    )


def with_log(match: Match, view: View, since: int) -> View:
    """The same view with its log from entry `since`, and still nothing that came after it."""
    later = match.view(view.seat, since)
    log = later.log[: view.log_length - later.since]
    return staged(match, attrs.evolve(view, since=later.since, log=log))


def _readings(scene: Scene) -> set[Reading]:
    panels = [*scene.others, *([scene.own] if scene.own else [])]
    scores = [Reading(f"score:{panel.seat}", "score", panel.score) for panel in panels]
    return {*scene.readings, *scores, *(each for panel in panels for each in panel.readings)}


def _new_cards(scene: Scene, old: Scene) -> Iterator[tuple[str, int]]:
    before = stacks_of(old)
    for key, stack in stacks_of(scene).items():
        held, new = Counter(before[key].cards if key in before else ()), []
        for index, face in enumerate(stack.cards):
            held[face] -= 1
            if face and held[face] < 0:
                new.append((key, index))
        if len(new) < max(stack.count, _A_DEAL):
            yield from new
