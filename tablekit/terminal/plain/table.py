"""The line-by-line table: it prints views, and reads one move a line."""

import sys
from collections.abc import Sequence

from tablekit.core.errors import IllegalMove
from tablekit.core.internal import LONGEST_IN_PIECES
from tablekit.core.play.match import Match
from tablekit.display.choosing.controls import controls_of
from tablekit.display.scene.scenes import scene_of, teams_text
from tablekit.display.scene.text import Span, TextRow, log_rows, scene_rows
from tablekit.display.words.narration import narrate
from tablekit.display.words.rules import leaflet_of
from tablekit.terminal.plain.news import NewsPrinter
from tablekit.terminal.plain.printer import Printer
from tablekit.terminal.session import record
from tablekit.terminal.session.annotations import marked_scene
from tablekit.terminal.session.close_ups import card_called
from tablekit.terminal.session.out_of_turn import (
    Chance,
    RoomReply,
    chance_at,
    check_able,
    moves_for,
)
from tablekit.terminal.session.rehearsal import Plans, rehearsal_for
from tablekit.terminal.session.seating_notes import seated_text
from tablekit.terminal.session.sitting import Sitting, places_text, series_text
from tablekit.terminal.session.typed_lines import (
    COMMANDS,
    RESIGNING,
    Command,
    as_typed_by_people,
    command_in,
    listed_moves,
    moves_in,
)

_EXAMPLES = 6
_SHORT_ROW = 30
_FOR_THE_ROOM = ("help", "rules", "look", "table", "log", "quit")


class _Stop(Exception):
    """The player has quit, or the input has ended."""


class PlainTable:
    """With several people, the screen is the spectator's except while one holds the keyboard."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._cast, self._out = sitting, sitting.cast, Printer()
        self._viewer = None if sitting.is_shared else next(iter(sitting.driver.people), None)
        self._news, self._plans = NewsPrinter(sitting, self._out), Plans(sitting)
        self._on_screen: list[TextRow] = []
        """The table as last printed, while only the viewer has moved since."""

    def run(self) -> None:
        """Play until the series is over or the people stop."""
        driver, out = self._sitting.driver, self._out
        try:
            self._welcome()
            self._play_match()
            while not driver.over:
                driver.next_match()
                self._news, self._plans = NewsPrinter(self._sitting, out), Plans(self._sitting)
                out.rows([[], [Span(f"Game {driver.number}", "bold")]])
                self._play_match()
        except (_Stop, KeyboardInterrupt):
            self._draw_curtain()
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
        for text in filter(None, (*sitting.notes, *sides, record.to_beat(sitting.driver))):
            out.say(text, "bold")
        out.say()

    def _play_match(self) -> None:
        sitting, match, out = self._sitting, self._sitting.match, self._out
        while match.to_act:
            if (seat := sitting.driver.bot_to_act()) is not None:
                sitting.play(seat, sitting.thinking(seat)())
                self._on_screen = []
            elif sys.stdin.isatty() and (chance := chance_at(sitting)):
                self._ask_the_room(chance)
            else:
                self._take_turn(self._hand_over(sitting.next_person()))
            self._plans.play_due()
        self._draw_curtain()
        scene = scene_of(self._news.tell(self._viewer), self._cast)
        out.rows(scene_rows(scene))
        for text in filter(
            None, (places_text(match.result, self._cast), scene.why, record.news(sitting.driver))
        ):
            out.say(text)
        out.say(f"Game over. {scene.status}", "bold")
        if score := series_text(sitting.driver.series, self._cast):
            out.say(score, "bold")

    def _ask_the_room(self, chance: Chance) -> None:
        """Put a question to everyone at once, so that the keyboard need not go round."""
        sitting, match, names = self._sitting, self._sitting.match, self._cast.names
        self._draw_curtain()
        self._on_screen = []
        self._show_table()
        self._out.say(chance.prompt, "bold")
        self._offer(chance.forms(names), "help, quit")
        while True:
            line = self._read("Anyone> ")
            if (command := command_in(line, match, None)) and command.name in _FOR_THE_ROOM:
                self._answer(command, match)
                continue
            try:
                seat, move = chance.reply_in(line, names)
                if seat is None or move:
                    for each, made in moves_for(sitting, RoomReply(seat, move)):
                        sitting.play(each, made)
                    return
                check_able(sitting, seat)
            except IllegalMove as refusal:
                self._out.say(f"Not allowed: {refusal}.")
            else:
                self._take_turn(self._hand_over(seat))
                return

    def _hand_over(self, seat: int | None) -> int:
        """Behind a curtain, tell everyone what they all may know. Gives who takes the keyboard."""
        assert seat is not None, "no bot is to act, so a person is"
        if not self._sitting.is_shared and seat != self._viewer:
            self._news.tell(self._viewer)
            self._news.skip(seat)
            self._viewer, self._on_screen = seat, []
        if seat == self._viewer and not (self._sitting.is_shared and self._news.has_reveal()):
            return seat
        last, names, is_live = self._viewer, self._cast.names, sys.stdin.isatty()
        self._draw_curtain()
        view = self._news.tell(None)
        self._out.rows(scene_rows(scene_of(view, self._cast)) if is_live else [[]])
        self._out.say(f"Pass to {names[seat]}.", "bold")
        if last is not None and is_live and self._sitting.match.open_moves(last):
            self._out.say(f"{names[last]} can still type undo.", "dim")
        while is_live and (typed := self._read("Press Enter when nobody else can see. ")):
            command = command_in(typed, self._sitting.match, None)
            if command == Command("undo") and last is not None:
                if self._undo(self._sitting.match, last):
                    seat = last
                    break
            elif command and command.name in _FOR_THE_ROOM:
                self._answer(command, self._sitting.match)
        self._out.wipe()
        self._viewer, self._on_screen = seat, []
        return seat

    def _draw_curtain(self) -> None:
        if self._sitting.is_shared and self._viewer is not None:
            self._out.wipe()
            self._viewer = None

    def _show_table(self) -> None:
        """Print the table or, in a run of one seat's moves, the short rows that have changed."""
        view = self._news.tell(self._viewer)
        rows = list(scene_rows(scene_of(view, self._cast)))
        is_afresh = not self._on_screen or any(entry["kind"] == "step" for entry in view.log)
        changed = [row for row in rows if row not in self._on_screen and len(row) <= _SHORT_ROW]
        self._out.rows(rows if is_afresh else changed)
        self._on_screen = rows

    def _take_turn(self, seat: int) -> None:
        """Ask for a move and then, before the keyboard goes on, for what can be chosen ahead."""
        match = self._sitting.match
        self._show_table()
        self._ask(match, seat)
        # A script gives its lines in the order in which the game asks for them.
        if self._sitting.is_shared and sys.stdin.isatty() and (ahead := rehearsal_for(match, seat)):
            self._show_table()
            self._out.say("Before you pass the keyboard on:", "dim")
            while not ahead.is_over:
                self._ask(ahead.match, seat)
            self._plans.keep(ahead)

    def _ask(self, match: Match, seat: int) -> None:
        """Read lines until one changes the match, which is the sitting's or else a rehearsal."""
        controls = controls_of(match, seat, self._cast)
        possible = [each for each in controls.actions if each.is_possible]
        self._out.say(controls.prompt, "bold")
        is_open_ended = any(each.stepwise for each in possible)
        legal = [] if is_open_ended else listed_moves(match, seat, self._cast.names)
        forms = legal if 0 < len(legal) <= _EXAMPLES else [each.usage for each in possible]
        self._offer([*forms, *["resign"] * (controls.can_resign and len(self._cast.names) == 1)])
        while not self._obey(match, seat, self._read(f"{self._cast.names[seat]}> ")):
            pass

    def _offer(self, forms: Sequence[str], commands: str = "hint, moves, undo, help, quit") -> None:
        typeable = (Span(f"{form},") for form in forms)
        self._out.rows([[Span("Type:", "dim"), *typeable, Span(f"or {commands}", "dim")]])

    def _obey(self, match: Match, seat: int, line: str) -> bool:
        """Act on a line, and say whether the match has changed."""
        if command := command_in(line, match, seat):
            return (
                self._undo(match, seat) if command.name == "undo" else self._answer(command, match)
            )
        try:
            moves = moves_in(match, seat, line, self._cast.names) if line else []
        except IllegalMove as refusal:
            self._sitting.observer.refused(seat, line, str(refusal))
            self._out.say(f"Not allowed: {refusal}".rstrip(".") + ".")
            return False
        for move in moves:
            (self._sitting if match is self._sitting.match else match).play(seat, move)
        return bool(moves)

    def _answer(self, command: Command, match: Match) -> bool:
        """Obey a command that changes nothing."""
        out, sitting, seat = self._out, self._sitting, self._viewer
        names = self._cast.names
        match command.name:
            case "quit":
                raise _Stop
            case "help" | "rules":
                out.leaflet(leaflet_of(match.game))
                out.pairs(
                    "At any time",
                    [*COMMANDS.items(), ("resign", RESIGNING)] if command.name == "help" else (),
                )
            case "hint" if seat is not None:
                out.say(f"Hint: {as_typed_by_people(sitting.thinking(seat, match)(), names)}")
            case "moves" if seat is not None:
                *moves, last = listed_moves(match, seat, names)
                out.rows([[*(Span(f"{move},") for move in moves), Span(last)]], "")
            case "log":
                out.rows(log_rows(narrate(sitting.match.view(seat), self._cast)))
            case "look":
                scene = scene_of(sitting.view(seat, sitting.match.log_length), self._cast)
                try:
                    for text in card_called(marked_scene(scene), command.words).facts:
                        out.say(text)
                except IllegalMove as refusal:
                    out.say(f"You cannot look: {refusal}.")
            case "table":
                self._on_screen = []
                self._show_table()
        return False

    def _undo(self, match: Match, seat: int) -> bool:
        try:
            if match is self._sitting.match:
                self._sitting.play(seat, None)
                self._plans.drop(seat)
                self._news.rewind()
            else:
                match.take_back(seat)
        except IllegalMove as refusal:
            self._out.say(f"You cannot undo: {refusal}.")
            return False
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
