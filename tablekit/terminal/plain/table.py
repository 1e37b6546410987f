"""The line-by-line table: it prints views, and reads one move a line."""

import sys
from collections.abc import Sequence

from tablekit import IllegalMove
from tablekit.core.internal import LONGEST_IN_PIECES
from tablekit.display.scene.scenes import scene_of, teams_text
from tablekit.display.scene.text import Span, TextRow, log_rows, scene_rows
from tablekit.display.words.rules import leaflet_of
from tablekit.display.words.telling import told
from tablekit.terminal.plain.news import NewsPrinter
from tablekit.terminal.plain.printer import Printer
from tablekit.terminal.session import record
from tablekit.terminal.session.close_ups import card_called
from tablekit.terminal.session.seating_notes import seated_text
from tablekit.terminal.session.session import Awaiting, Session
from tablekit.terminal.session.sitting import Sitting, series_text
from tablekit.terminal.session.typed_lines import (
    WORDS,
    Command,
    as_typed_by_people,
    command_in,
    listed_moves,
)

_EXAMPLES = 6
_SHORT_ROW = 30


class _Stop(Exception):
    """The player has quit, or the input has ended."""


class PlainTable:
    """It prints each stage of a session. With several people, it wipes the screen between them."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._cast, self._out = sitting, sitting.cast, Printer()
        self._session = Session(sitting, is_scripted=not sys.stdin.isatty())
        self._viewer = self._session.viewer
        """Whose side has been printed since the last wipe."""
        self._news = NewsPrinter(sitting, self._out)
        self._on_screen: list[TextRow] = []
        """The table as last printed, while only the viewer has moved since."""

    def run(self) -> None:
        """Play until the series is over or the people stop."""
        driver, out = self._sitting.driver, self._out
        try:
            self._welcome()
            self._play_match()
            while not driver.over:
                self._session = self._session.next_match()
                self._news = NewsPrinter(self._sitting, out)
                out.rows([[], [Span(f"Game {driver.number}", "bold")]])
                self._play_match()
        except (_Stop, KeyboardInterrupt):
            if self._sitting.is_shared:
                self._turn_to(None)
            out.verbatim(f"\n{self._sitting.farewell()}")

    def _welcome(self) -> None:
        sitting, out = self._sitting, self._out
        leaflet = leaflet_of(sitting.game)
        out.say(leaflet.title, "bold")
        if sitting.driver.people and not sitting.resumed:
            out.say(" ".join([*leaflet.paragraphs[:1], "Type help for more."]))
        out.pairs("House rules", leaflet.house_rules)
        out.say(seated_text(sitting.driver.players))
        sides = teams_text(self._cast), series_text(sitting.driver.series, self._cast)
        for text in filter(None, (*sitting.notes, *sides, self._session.to_beat)):
            out.say(text, "bold")
        out.say()

    def _play_match(self) -> None:
        session, sitting, match, out = self._session, self._sitting, self._sitting.match, self._out
        while True:
            self._turn_to(session.viewer)
            match session.stage:
                case Awaiting.OVER:
                    break
                case Awaiting.BOT:
                    session.play_bots(session.thinking()())
                    self._on_screen = []
                case Awaiting.TURN | Awaiting.ANYONE:
                    self._ask()
                case Awaiting.CURTAIN:
                    self._hand_over()
                case _:
                    session.go_on()  # Nothing need be held, as what is printed stays.
        scene = scene_of(self._news.tell(self._viewer), self._cast)
        out.rows(scene_rows(scene))
        ranks = match.result.places if match.result else ()
        order = sorted(range(len(ranks)), key=ranks.__getitem__)
        places = "   ".join(f"{ranks[seat]}. {self._cast.names[seat]}" for seat in order)
        for text in filter(None, (places, scene.why, record.news(sitting.driver))):
            out.say(text)
        out.say(f"Game over. {scene.status}", "bold")
        if score := series_text(sitting.driver.series, self._cast):
            out.say(score, "bold")
        if sitting.driver.is_at_dead_end and sitting.driver.people and sys.stdin.isatty():
            self._offer_a_way_on()

    def _offer_a_way_on(self) -> None:
        again = "again for the same deal, " * self._sitting.driver.over
        typed = self._read(f"Type undo to take back a move, {again}or press Enter. ").lower()
        if typed == "undo" and self._undo():
            self._play_match()
        elif typed == "again" and again:
            PlainTable(self._sitting.rematch(same_deal=True)).run()

    def _turn_to(self, viewer: int | None) -> None:
        """Leave nothing of one person's on the screen for the next, unless the hands are open."""
        if viewer == self._viewer:
            return
        if self._sitting.is_shared:
            self._out.wipe()
        elif viewer is not None:
            self._news.tell(self._viewer)
            self._news.skip(viewer)
        self._viewer, self._on_screen = viewer, []

    def _hand_over(self) -> None:
        """Behind a curtain, tell everyone what they all may know."""
        session, names, is_live = self._session, self._cast.names, sys.stdin.isatty()
        view = self._news.tell(None)
        self._out.rows(scene_rows(scene_of(view, self._cast)) if is_live else [[]])
        self._out.say(f"Pass to {names[session.next_person or 0]}.", "bold")
        if session.undoer is not None and is_live:
            self._out.say(f"{names[session.undoer]} can still type undo.", "dim")
        while is_live and (typed := self._read("Press Enter when nobody else can see. ")):
            if (command := command_in(typed, session.match, None)) and self._obey(command):
                return
        session.go_on()

    def _show_table(self) -> None:
        """Print the table or, in a run of one seat's moves, the short rows that have changed."""
        view = self._news.tell(self._viewer)
        rows = list(scene_rows(scene_of(view, self._cast)))
        is_afresh = not self._on_screen or any(entry["kind"] == "step" for entry in view.log)
        changed = [row for row in rows if row not in self._on_screen and len(row) <= _SHORT_ROW]
        self._out.rows(rows if is_afresh else changed)
        self._on_screen = rows

    def _ask(self) -> None:
        """Read lines, from the viewer or else from the whole room, until one changes the match."""
        session, seat, names = self._session, self._viewer, self._cast.names
        self._show_table()
        if chance := session.chance:
            self._offer(chance.prompt, [each.typed for each in chance.replies], "help, quit")
        else:
            self._offer_moves(seat or 0)
        while True:
            line = self._read(f"{'Anyone' if chance else names[seat or 0]}> ")
            if command := command_in(line, session.match, seat):
                if self._obey(command):
                    return
            elif line:
                try:
                    session.enter(line)
                    return
                except IllegalMove as refusal:
                    self._out.say(session.refused(line, str(refusal)))

    def _offer_moves(self, seat: int) -> None:
        session, names = self._session, self._cast.names
        if session.rehearsal and not session.rehearsal.moves:
            self._out.say("Before you pass the keyboard on:", "dim")
        controls = session.controls()
        possible = [each for each in controls.actions if each.is_possible]
        is_open_ended = any(each.stepwise for each in possible)
        legal = [] if is_open_ended else listed_moves(session.match, seat, names)
        forms = legal if 0 < len(legal) <= _EXAMPLES else [each.usage for each in possible]
        forms += ["resign"] * (controls.can_resign and len(names) == 1)
        self._offer(controls.prompt, forms, "hint, moves, undo, help, quit")

    def _offer(self, prompt: str, forms: Sequence[str], commands: str) -> None:
        self._out.say(prompt, "bold")
        typeable = (Span(f"{form},") for form in forms)
        self._out.rows([[Span("Type:", "dim"), *typeable, Span(f"or {commands}", "dim")]])

    def _obey(self, command: Command) -> bool:
        """Carry out a command, and say whether the match has changed."""
        session, out, seat, names = self._session, self._out, self._viewer, self._cast.names
        match, is_turn = session.match, session.stage is Awaiting.TURN
        match command.name:
            case "undo":
                return self._undo()
            case "quit":
                raise _Stop
            case "help" | "rules":
                out.leaflet(leaflet_of(match.game))
                out.pairs("At any time", WORDS.items() if command.name == "help" else ())
            case "hint" if is_turn and seat is not None:
                hinted = (as_typed_by_people(match, seat, m, names) for m in session.thinking()())
                out.say(f"Hint: {', '.join(hinted)}")
            case "moves" if is_turn and seat is not None:
                *moves, last = listed_moves(match, seat, names)
                out.rows([[*(Span(f"{move},") for move in moves), Span(last)]], "")
            case "log":
                shown = self._sitting.shown
                out.rows(log_rows(told(shown, shown.view(seat), self._cast)))
            case "look":
                try:
                    face = card_called(session.moment().scene, command.words)
                    for text in filter(None, (str(face), *face.text.split("\n"), face.details)):
                        out.say(text)
                except IllegalMove as refusal:
                    out.say(f"You cannot look: {refusal}.")
            case "table":
                self._on_screen = []
                self._show_table()
        return False

    def _undo(self) -> bool:
        try:
            self._session.take_back()
        except IllegalMove as refusal:
            self._out.say(f"You cannot undo: {refusal}.")
            return False
        self._news.rewind()
        self._out.say("Taken back.")
        return True

    def _read(self, prompt: str) -> str:
        self._out.verbatim(prompt, end="")
        line = sys.stdin.readline()
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            self._out.say()
        if not line:
            raise _Stop
        return line[: LONGEST_IN_PIECES + 1].lstrip("\ufeff").strip()
