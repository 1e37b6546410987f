"""A view, with what is new in it since its viewer last looked."""

from collections import Counter
from collections.abc import Iterator

import attrs
from msgspec.structs import replace

from tablekit.core.hidden.views import View
from tablekit.core.play.match import Match
from tablekit.display.faces import Cast
from tablekit.display.scene.scenes import Reading, Scene, scene_of
from tablekit.display.words.narration import Line, narrate
from tablekit.terminal.session.annotations import marked_scene
from tablekit.terminal.session.close_ups import stacks_of
from tablekit.terminal.session.score_sheet import ScoreSheet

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
    reveals: tuple[Line, ...]
    """The comparisons to show in place of the shared cards."""
    turned: int | None = None
    """While a reveal is being turned over, how many of its pairs are face up."""
    sheet: ScoreSheet | None = None

    @property
    def is_showdown(self) -> bool:
        """Whether there is a score sheet, or a reveal of many cards, which needs all the room."""
        columns = [column for line in self.reveals for column in line.columns]
        return bool(self.sheet) or any(len(column.cards) > 1 for column in columns)

    def without(self, entries: range) -> "Moment":
        """The same, with nothing told of some entries of the log."""
        return attrs.evolve(self, lines=tuple(x for x in self.lines if x.index not in entries))


def moment_of(
    match: Match,
    view: View,
    before: View | None,
    cast: Cast,
    *,
    is_pause: bool = False,
    turned: int | None = None,
) -> Moment:
    """Set out a view of the match, now or at a pause. A pause shows what its own log compares."""
    recent = with_log(match, view, view.log_length - _RECENT)
    scene, lines = scene_of(view, cast), tuple(narrate(recent, cast))
    old = scene_of(before, cast) if before else scene
    reveals = tuple(x for x in lines if is_pause and x.columns and x.index >= view.since)
    if turned is not None and reveals:  # Neither the log nor a score may tell how it ends.
        scene = replace(scene, own=old.own, others=old.others, tracks=old.tracks)
        lines = tuple(line for line in lines if line.index < reveals[0].index)
    return Moment(
        view=recent,
        scene=marked_scene(scene),
        lines=lines,
        seen=before.log_length if before else 0,
        new_cards=frozenset(_new_cards(scene, old)),
        new_readings=frozenset(_readings(scene) - _readings(old)),
        is_pause=is_pause,
        reveals=reveals,
        turned=turned,
    )


def pauses_of(match: Match, seat: int | None, since: int) -> list[View]:
    """The game's own pauses, and one more if cards have been compared since the last of them."""
    pauses = match.pauses(seat, since)
    rest = match.view(seat, pauses[-1].log_length if pauses else since)
    return [*pauses, rest] if any(entry["kind"] == "compare" for entry in rest.log) else pauses


def with_log(match: Match, view: View, since: int) -> View:
    """The same view with its log from entry `since`, and still nothing that came after it."""
    later = match.view(view.seat, since)
    return attrs.evolve(view, since=later.since, log=later.log[: view.log_length - later.since])


def _readings(scene: Scene) -> set[Reading]:
    panels = [*scene.others, *([scene.own] if scene.own else [])]
    scores = [Reading(f"score:{panel.seat}", "score", panel.score) for panel in panels]
    return {*scene.readings, *scores, *(each for panel in panels for each in panel.readings)}


def _new_cards(scene: Scene, old: Scene) -> Iterator[tuple[str, int]]:
    before = stacks_of(old)
    for key, stack in stacks_of(scene).items():
        held, new = Counter(before[key].cards), []
        for index, face in enumerate(stack.cards):
            held[face] -= 1
            if face and held[face] < 0:
                new.append((key, index))
        if len(new) < max(stack.count, _A_DEAL):
            yield from new
