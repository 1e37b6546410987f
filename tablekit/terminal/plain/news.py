"""What the line-by-line table tells of the log, to each viewer once."""

import sys
import time

from tablekit import View
from tablekit.display.scene.scenes import scene_of
from tablekit.display.scene.text import log_rows, track_rows
from tablekit.display.words.narration import Line
from tablekit.display.words.telling import told
from tablekit.terminal.plain.printer import Printer
from tablekit.terminal.session.preferences import PACES, Preferences
from tablekit.terminal.session.sitting import Sitting

_RECAP = 40


class NewsPrinter:
    """For one match. A viewer is a seat, or None for the room."""

    def __init__(self, sitting: Sitting, out: Printer) -> None:
        self._sitting, self._out = sitting, out
        length, is_begun = sitting.shown.log_length, bool(sitting.match.history)
        self._first = max(length - _RECAP, 0) if is_begun else 0
        self._told: dict[int | None, int] = {}
        self._shown = length if is_begun else 0
        """Up to here, every reveal and score sheet has had its moment."""

    def tell(self, viewer: int | None) -> View:
        """Print what a viewer has not yet been told, and give the view as it is now."""
        sitting, out = self._sitting, self._out
        view = sitting.view(viewer, self._told.get(viewer, self._first))
        lines = told(sitting.shown, view, sitting.cast)
        last_reveal = next((line for line in reversed(lines) if line.columns), None)
        for line in (each for each in lines if each.kind != "sheet" or each.index >= self._shown):
            self._tell_line(line)
            if line is last_reveal and viewer is None and not view.result:
                out.rows(track_rows(scene_of(view, sitting.cast)))
        self._told[viewer] = self._shown = view.log_length
        return view

    def skip(self, viewer: int) -> None:
        """A viewer has read all that has been printed, on a screen that is never wiped."""
        self._told[viewer] = self._sitting.shown.log_length

    def rewind(self) -> None:
        """A move has been taken back, and has left the log."""
        length = self._sitting.shown.log_length
        self._told = {viewer: min(told, length) for viewer, told in self._told.items()}
        self._shown = min(self._shown, length)

    def _tell_line(self, line: Line) -> None:
        """On a terminal a moment comes a step at a time, and what a reveal scored comes last."""
        rows, beats = list(log_rows([line])), line.spotlight.beats if line.spotlight else ()
        is_watched = sys.stdout.isatty() and self._sitting.driver.people
        if not (is_watched and len(beats) > 2 and line.index >= self._shown):
            self._out.rows(rows)
            return
        verdict = [rows.pop(0)] if line.columns else []
        steps = len(beats) - 1 + bool(line.spotlight and line.spotlight.total)
        self._out.rows([[], *rows[:-steps]])
        pace = PACES[Preferences.read().pace]
        for beat, row in zip(beats, rows[-steps:], strict=False):
            time.sleep(min(beat, beats[1]) * pace)
            self._out.rows([row])
        self._out.rows(verdict)
