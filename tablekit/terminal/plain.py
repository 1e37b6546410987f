"""The line-by-line table: it prints views, and reads one move a line."""

import sys

from tablekit.core.errors import IllegalMove
from tablekit.core.hidden.views import View
from tablekit.core.play.parsing import LONGEST_MOVE
from tablekit.display.controls import controls_of
from tablekit.display.narration import narrate
from tablekit.display.rules import leaflet_of
from tablekit.display.scene import scene_of, teams_text
from tablekit.display.text import Span, TextRow, log_rows, scene_rows, track_rows
from tablekit.terminal.printer import Printer
from tablekit.terminal.sitting import Sitting, series_text

_COMMANDS = (
    ("moves", "List your legal moves."),
    ("table", "Show the whole table again."),
    ("undo", "Take back your last move."),
    ("help", "Show this."),
    ("quit", "Save and stop."),
)
_RECAP = 40
_EXAMPLES = 6
_SHORT_ROW = 30


class _Stop(Exception):
    """The player has quit, or the input has ended."""


class PlainTable:
    """With several people, the screen is the spectator's except while one holds the keyboard."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._cast, self._out = sitting, sitting.cast, Printer()
        people = sitting.driver.people
        self._is_shared = len(people) > 1
        self._viewer = people[0] if len(people) == 1 else None
        self._told: dict[int | None, int] = {}
        """How much of the log each viewer has been told."""
        self._on_screen: list[TextRow] = []
        """The table as last printed, while only the viewer has moved since."""
        self._first = max(sitting.match.log_length - _RECAP, 0) if sitting.resumed else 0

    def run(self) -> None:
        """Play until the series is over or the people stop."""
        driver, out = self._sitting.driver, self._out
        try:
            self._welcome()
            self._play_match()
            while not driver.over:
                driver.next_match()
                self._told, self._first = {}, 0
                out.rows([[], [Span(f"Game {driver.number}", "bold")]])
                self._play_match()
        except (_Stop, KeyboardInterrupt):
            self._draw_curtain()
            out.verbatim(f"\n{self._sitting.farewell()}")

    def _welcome(self) -> None:
        leaflet = leaflet_of(self._sitting.game)
        self._out.say(leaflet.title, "bold")
        if self._sitting.driver.people and not self._sitting.resumed:
            self._out.say(" ".join([*leaflet.paragraphs[:1], "Type help for more."]))
        self._out.pairs("House rules", leaflet.house_rules)
        for text in (teams_text(self._cast), series_text(self._sitting.driver.series, self._cast)):
            if text:
                self._out.say(text, "bold")
        self._out.say()

    def _play_match(self) -> None:
        sitting, match = self._sitting, self._sitting.match
        while match.to_act:
            if (seat := sitting.driver.bot_to_act()) is not None:
                sitting.play(seat, sitting.thinking(seat)())
                self._on_screen = []
            else:
                self._ask(self._hand_over(match.to_act[0]))
        self._draw_curtain()
        scene = scene_of(self._catch_up(), self._cast)
        self._out.rows(scene_rows(scene))
        self._out.say(f"Game over. {scene.status}", "bold")
        if score := series_text(sitting.driver.series, self._cast):
            self._out.say(score, "bold")

    def _hand_over(self, seat: int) -> int:
        """Behind a curtain, tell everyone what they all may know. Gives who takes the keyboard."""
        if seat == self._viewer and not (self._is_shared and self._has_reveal()):
            return seat
        last, names = self._viewer, self._cast.names
        self._draw_curtain()
        self._catch_up()
        self._out.rows([[], [Span(f"Pass to {names[seat]}.", "bold")]])
        if last is not None and sys.stdin.isatty() and self._sitting.match.open_moves(last):
            self._out.say(f"{names[last]} can still type undo.", "dim")
        while sys.stdin.isatty():
            typed = self._read("Press Enter when nobody else can see. ").lower()
            if typed == "undo" and last is not None and self._undo(last):
                seat = last
                break
            if not typed:
                break
        self._out.wipe()
        self._viewer, self._on_screen = seat, []
        return seat

    def _has_reveal(self) -> bool:
        """Whether there is a reveal that everyone has yet to see together."""
        news = self._sitting.match.view(None, since=self._told.get(None, self._first)).log
        return any(entry["kind"] == "compare" for entry in news)

    def _draw_curtain(self) -> None:
        if self._is_shared and self._viewer is not None:
            self._out.wipe()
            self._viewer = None

    def _catch_up(self) -> View:
        """Print what the viewer has not yet been told, and give the view as it is now."""
        match, viewer = self._sitting.match, self._viewer
        view = match.view(viewer, since=self._told.get(viewer, self._first))
        self._told[viewer] = view.log_length
        if any(entry["kind"] == "step" for entry in view.log):
            self._on_screen = []
        lines = narrate(view, self._cast)
        reveal_ends = max((at + 1 for at, line in enumerate(lines) if line.columns), default=0)
        self._out.rows(log_rows(lines[:reveal_ends]))
        if reveal_ends and viewer is None and not view.result:
            self._out.rows(track_rows(scene_of(view, self._cast)))
        self._out.rows(log_rows(lines[reveal_ends:]))
        return view

    def _show_table(self) -> None:
        """Print the table or, in a run of one seat's moves, the short rows that have changed."""
        rows = list(scene_rows(scene_of(self._catch_up(), self._cast)))
        changed = [row for row in rows if row not in self._on_screen and len(row) <= _SHORT_ROW]
        self._out.rows(changed if self._on_screen else rows)
        self._on_screen = rows

    def _ask(self, seat: int) -> None:
        """Show a seat its table, and read lines until one changes the match."""
        match, out = self._sitting.match, self._out
        self._show_table()
        controls = controls_of(match, seat, self._cast)
        possible = [each for each in controls.actions if any(not a.refusal for a in each.attempts)]
        out.say(controls.prompt, "bold")
        legal = match.legal_moves(seat)
        forms = legal if len(legal) <= _EXAMPLES else [each.usage for each in possible]
        out.rows(
            [
                [
                    Span("Type:", "dim"),
                    *(Span(f"{f},") for f in forms),
                    Span("or moves, undo, help, quit", "dim"),
                ]
            ]
        )
        while not self._obey(seat, self._read(f"{self._cast.names[seat]}> ")):
            pass

    def _obey(self, seat: int, line: str) -> bool:
        """Act on a line, and say whether the match has changed."""
        match = self._sitting.match
        match line.lower():
            case "":
                return False
            case "help" | "?":
                self._out.leaflet(leaflet_of(match.game))
                self._out.pairs("At any time", _COMMANDS)
            case "moves":
                *moves, last = match.legal_moves(seat)
                self._out.rows([[*(Span(f"{move},") for move in moves), Span(last)]], "")
            case "table":
                self._on_screen = []
                self._show_table()
            case "undo":
                return self._undo(seat)
            case _:
                try:
                    move = match.parse(seat, line, self._cast.names)
                except IllegalMove as refusal:
                    self._out.say(f"Not allowed: {refusal}".rstrip(".") + ".")
                    return False
                self._sitting.play(seat, move)
                return True
        return False

    def _undo(self, seat: int) -> bool:
        match = self._sitting.match
        try:
            self._sitting.play(seat, None)
        except IllegalMove as refusal:
            self._out.say(f"You cannot undo: {refusal}.")
            return False
        self._out.say("Taken back.")
        self._told = {viewer: min(told, match.log_length) for viewer, told in self._told.items()}
        return True

    def _read(self, prompt: str) -> str:
        self._out.verbatim(prompt, end="")
        line = sys.stdin.readline()
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            self._out.say()
        typed = line[: LONGEST_MOVE + 1].lstrip("\ufeff").strip()
        if not line or typed.lower() in ("quit", "exit"):
            raise _Stop
        return typed
