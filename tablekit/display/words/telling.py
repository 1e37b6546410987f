"""A watched match as a table tells it: lines with their moments and sheets, and their time."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tablekit import Match, View
from tablekit.core.internal import events, log_of, staged, views_for
from tablekit.display.faces import Cast
from tablekit.display.moments.sheets import Reckoning, ScoreSheet, sheets_since
from tablekit.display.moments.spotlights import PAUSE, spotlight_of_sheet
from tablekit.display.words.narration import Line, narrate
from tablekit.display.words.results import how_it_ended, why_text

_MOST_NOTES = 8


def told(match: Match, view: View, cast: Cast) -> list[Line]:
    """The log of a view of a match, now or at a pause, with all that a table stops for."""
    lines = narrate(staged(match, view), cast)
    return with_sheets(lines, view, noted_sheets(match, cast, view.since))


def noted_sheets(match: Match, cast: Cast, since: int) -> dict[Reckoning, ScoreSheet]:
    """The sheets from an entry of the log on, with what was announced as each hand was scored."""
    if not (sheets := sheets_since(match, cast, since)):
        return sheets
    view = staged(match, match.view(None, min(end.since for end in sheets)))
    announced = {at for at, each in enumerate(view.log, view.since) if each["kind"] == events.SAID}
    said = [x for x in narrate(view, cast) if x.index in announced and not (x.kind or x.spotlight)]
    for end, sheet in sheets.items():
        notes = [line.text for line in said if end.since <= line.index <= end.at]
        if end.is_final and not (notes or why_text(view, cast)):
            notes = how_it_ended(match.view(None), cast)
        sheets[end] = replace(sheet, notes=tuple(notes[-_MOST_NOTES:]))
    return sheets


def with_sheets(
    lines: list[Line], view: View, sheets: Mapping[Reckoning, ScoreSheet]
) -> list[Line]:
    """A view's lines, with one for each of the sheets that it has reached."""
    for end, sheet in sheets.items():
        is_final = end.is_final and view.result is not None
        if is_final or (view.since <= end.at <= view.log_length and not end.is_final):
            text = "That was the end" if is_final else f"That was hand {sheet.hands}"
            line = Line(end.at, text, kind="sheet", spotlight=spotlight_of_sheet(sheet, is_final))
            lines = sorted([*lines, line], key=lambda each: each.index)
    return lines


def seconds_at(pause: View, lines: Sequence[Line]) -> float:
    """How long the table is looked at in a pause: not at all, if that only closes a moment."""
    last = lines[-1] if lines else None
    is_closing = last and last.spotlight and not last.columns and last.index >= pause.log_length - 1
    return 0 if is_closing or not pause.log else PAUSE


def seconds_to_watch(match: Match, cast: Cast, since: int) -> float:
    """How long all that has happened since an entry of the log takes to show.

    Only what everyone sees counts, or a wait would tell that someone had been shown something.
    """
    stops = events.PAUSED, events.COMPARED, events.SHUFFLED
    if not any(event[0] in stops for event in events.since(log_of(match), since)):
        return 0
    seconds, sheets = 0.0, sheets_since(match, cast, since)
    *_, (present,) = views = views_for(match, [None], since, pauses=True)
    for (view,) in views:
        lines = with_sheets(narrate(view, cast), view, sheets)
        seconds += sum(sum(line.spotlight.beats) for line in lines if line.spotlight)
        seconds += 0 if view is present else seconds_at(view, lines)
    return seconds
