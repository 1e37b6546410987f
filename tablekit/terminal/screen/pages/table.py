"""The screen on which a game is played: keys and clicks go in, and the bots are kept going."""

from string import ascii_letters, digits
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.timer import Timer
from textual.widgets import Input

from tablekit import IllegalMove, Result, View
from tablekit.core.text import printable
from tablekit.display.choosing.taps import Spot
from tablekit.display.words.rules import leaflet_of
from tablekit.terminal.screen.drawing.bars import Drawing, Note
from tablekit.terminal.screen.input.canvas import Canvas
from tablekit.terminal.screen.input.selection import Selection
from tablekit.terminal.screen.input.typing_box import TypingBox
from tablekit.terminal.screen.input.wording import GO_ON, NEXT_MATCH, QUIT, REMATCH, SAME_DEAL
from tablekit.terminal.screen.pages.frame import PictureScreen
from tablekit.terminal.screen.pages.overlays import Page, Welcome, help_page, seating_page
from tablekit.terminal.screen.pages.thinking import Thought
from tablekit.terminal.session.close_ups import card_at, card_called
from tablekit.terminal.session.moments import with_log
from tablekit.terminal.session.preferences import PACES
from tablekit.terminal.session.session import Awaiting, Session
from tablekit.terminal.session.sitting import Sitting
from tablekit.terminal.session.typed_lines import Command, listed_moves

CURSOR_DELAY = 1.2
"""Seconds without an Enter after which one is taken to be meant for a new question."""
_QUIT_AFTER = 1.5
"""Seconds for which a lone Q waits to see whether it is the start of a word."""


class TableScreen(PictureScreen):
    """Plays a sitting, and then any rematches."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "along(-1)", show=False),
        Binding("right", "along(1)", show=False),
        Binding("shift+tab", "along(-1, True)", show=False),
        Binding("tab", "along(1, True)", show=False),
        Binding("up", "across(-1)", show=False),
        Binding("down", "across(1)", show=False),
        Binding("enter", "choose", show=False),
        Binding("space", "lift", show=False),
        Binding("escape,backspace", "back", show=False),
        Binding("pageup", "scroll_table(-1)", show=False),
        Binding("pagedown", "scroll_table(1)", show=False),
        # With priority, so that the very next key already goes to the box.
        *(Binding(key, f"type('{key}')", show=False, priority=True) for key in ascii_letters),
        *(Binding(key, f"digit('{key}')", show=False, priority=True) for key in digits),
        Binding("slash", "type('/')", show=False, priority=True),
        Binding("question_mark,f1", "help", "Help"),
        Binding("plus,equals_sign", "enlarge", "Look", key_display="+"),
        Binding("ctrl+z", "undo", "Undo"),
        Binding("ctrl+t", "hint", "Hint"),
        Binding("ctrl+l", "log", "Log"),
        Binding("ctrl+s", "speed", "Speed"),
        Binding("ctrl+q", "app.quit", "Save & quit", priority=True),
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting.cast)
        self.selection = Selection(Session(sitting))
        self._results: list[Result] = []
        """Of the sittings before each rematch."""
        self._thought: Thought | None = None
        """The one that is wanted. Any other is about a table that has since changed."""
        self._moment = self.selection.moment
        """What the thought is about."""
        self._timer: Timer | None = None
        self._typing = TypingBox()
        self._typist = self.selection.session.viewer

    @property
    def sitting(self) -> Sitting:
        """The sitting being played, which after a rematch is a new one."""
        return self.selection.session.sitting

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._typing

    def picture(self, width: int, height: int) -> Drawing:
        return self.selection.picture(self.app.palette, width, height)

    def history(self) -> View:
        return with_log(self.sitting.shown, self.selection.moment.view, 0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self._typing.display and action in ("type", "digit", "help", "enlarge"))

    def on_mount(self) -> None:
        preferences, game = self.app.preferences, self.sitting.game
        if self.sitting.driver.people and game.name not in preferences.known:
            preferences.known.append(game.name)
            preferences.write()
            self.app.push_screen(Welcome(leaflet_of(game), self.sitting.driver.players))
        if self.sitting.notes and not self.sitting.driver.people:
            self.notify(printable(" ".join(self.sitting.notes)), timeout=15, markup=False)
        elif self.sitting.notes:
            self.app.push_screen(seating_page(self.sitting.driver.players, self.sitting.notes))

    def on_screen_resume(self) -> None:
        self._carry_on()

    def on_canvas_pointed(self, event: Canvas.Pointed) -> None:
        if event.spot != self.selection.cursor and event.spot in self.selection.regions:
            self.selection.point(event.spot)
            self.paint()

    def on_canvas_clicked(self, event: Canvas.Clicked) -> None:
        tap = event.spot and self.selection.taps.get(event.spot)
        if event.is_right:
            self.enlarge(card_at(self.selection.moment.scene, event.spot))
        # The second half of a double click must not choose whatever has slid under the mouse.
        elif not event.is_double or (tap and tap.repeats):
            self._typing.close()
            self._choose(event.spot)

    def on_key(self, event: events.Key) -> None:
        """Signs, and the letters of other alphabets, open the box too."""
        if event.is_printable and event.character and event.character not in " ?+=":
            self.action_type(self._typing.value + event.character)

    def on_paste(self, event: events.Paste) -> None:
        self.action_type(" ".join(event.text.split()))

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value.lower() == "q":
            self.set_timer(_QUIT_AFTER, self._quit_if_meant)

    async def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        session, line = self.selection.session, event.value.strip()
        command = self._typing.command(session.match, session.viewer)
        self._typing.close()
        if command:
            await self._obey(command)
        elif line:
            self.selection.enter(line)
        self._carry_on()

    def on_thought(self, thought: Thought) -> None:
        if thought is not self._thought:
            return
        self._thought = None
        session = self.selection.session
        if session.stage is Awaiting.TURN:
            self.selection.suggest(thought.moves())
        elif self.is_active and session.stage is Awaiting.BOT:
            session.play_bots(thought.moves())
            self.selection.refresh()
        self._carry_on()

    def action_along(self, by: int, skipping: bool = False) -> None:
        self.selection.point_along(by, skipping=skipping)
        self.paint()

    def action_across(self, by: int) -> None:
        self.selection.point_across(by)
        self.paint()

    def action_choose(self) -> None:
        self._choose(self.selection.cursor)

    def action_lift(self) -> None:
        if self.selection.session.stage is Awaiting.CURTAIN:
            self._choose(GO_ON)

    def action_back(self) -> None:
        if not self._typing.display or self.selection.longest_text:
            self.selection.back()
        self._typing.close()
        self.paint()

    def action_scroll_table(self, pages: int) -> None:
        table = self.query_one("#table")
        table.scroll_relative(y=pages * (table.size.height - 1), animate=False)

    def action_undo(self) -> None:
        self.selection.undo()
        self._carry_on()

    def action_hint(self) -> None:
        if self._seat_to_move() is not None and not self._thought:
            self.selection.note = Note("Thinking of a hint…")
            self._think(0)
        self.paint()

    def action_type(self, start: str) -> None:
        session = self.selection.session
        seat = session.viewer if session.stage is Awaiting.TURN else None
        self._typing.open(start, session.match, seat, self.selection.longest_text)

    def action_help(self) -> None:
        self.app.push_screen(help_page(leaflet_of(self.cast.game)))

    def action_enlarge(self) -> None:
        if card := card_at(self.selection.moment.scene, self.selection.cursor):
            self.enlarge(card)
        else:
            self.selection.note = Note("Point at a card first, or type look and its name.")
            self.paint()

    def action_digit(self, digit: str) -> None:
        if not self.selection.point_at_typed(digit):
            self.action_type(digit)
        self.paint()

    def action_speed(self) -> None:
        preferences, paces = self.app.preferences, list(PACES)
        preferences.pace = paces[(paces.index(preferences.pace) + 1) % len(paces)]
        preferences.write()
        self._tell_pace()
        self.paint()

    async def _obey(self, command: Command) -> None:
        match command:
            case ("quit", _):
                self.app.exit()
            case ("moves", _) if (seat := self._seat_to_move()) is not None:
                moves = ", ".join(listed_moves(self.selection.session.match, seat, self.cast.names))
                self.app.push_screen(Page("Your moves", Text(printable(moves))))
            case ("look", ""):
                self.action_enlarge()
            case ("look", name):
                try:
                    self.enlarge(card_called(self.selection.moment.scene, name))
                except IllegalMove as refusal:
                    self.selection.note = Note(f"You cannot look: {refusal}.", is_warning=True)
            case (name, _) if name not in ("moves", "table"):
                await self.run_action(name)

    def _quit_if_meant(self) -> None:
        session = self.selection.session
        if self._typing.can_only_be_quit(session.match, session.viewer):
            self.app.exit()

    def _choose(self, spot: Spot | None) -> None:
        if spot not in self.selection.taps:
            spot = GO_ON if self.selection.session.stage is Awaiting.PAUSE else None
        if spot == QUIT:
            self.app.exit()
        elif spot == NEXT_MATCH:
            self.selection = Selection(self.selection.session.next_match())
        elif spot in (REMATCH, SAME_DEAL):
            self._results += filter(None, [self.sitting.driver.series.result])
            again = self.sitting.rematch(same_deal=spot == SAME_DEAL)
            self.selection = Selection(Session(again), self._results)
        elif spot:
            self.selection.choose(spot)
        self._carry_on()

    def _carry_on(self) -> None:
        """Draw, and start whatever happens by itself. Nothing does while a page is open."""
        session, pace = self.selection.session, PACES[self.app.preferences.pace]
        if self._moment is not self.selection.moment:
            self._moment, self._thought = self.selection.moment, None
        if self._typist != session.viewer:
            self._typist = session.viewer
            self._typing.close()
        if self._timer:
            self._timer.stop()
        if self.is_active and session.stage is Awaiting.BOT and not self._thought:
            usual = 0 if session.is_out_of_sight() else pace
            self._think(pace / 2 if self.sitting.question else usual)
            if not self.selection.note.text:
                self._tell_pace()
        elif self.is_active and (pause := session.pause) and session.goes_on_by_itself:
            if not pace and pause.is_turning:
                self._end_pause()
                return
            beat = pause.beats[pause.turned if pause.is_turning else -1]
            self._timer = self.set_timer(beat * pace + 0.01, self._end_pause)
        else:
            self._timer = self.set_timer(CURSOR_DELAY, self._show_cursor)
        if self.selection.longest_text and not self._typing.display:
            self.action_type("")
        self.paint()

    def _show_cursor(self) -> None:
        self.selection.show_cursor()
        self.paint()

    def _tell_pace(self) -> None:
        pace = self.app.preferences.pace
        self.selection.note = Note(f"The bots' speed is {pace}. Ctrl+S changes it.")

    def _end_pause(self) -> None:
        if self.is_active and self.selection.session.stage is Awaiting.PAUSE:
            self._choose(GO_ON)

    def _think(self, seconds: float) -> None:
        self._thought = Thought(self.selection.session.thinking(), seconds)
        self._thought.start(self)

    def _seat_to_move(self) -> int | None:
        if self.selection.session.stage is Awaiting.TURN:
            return self.selection.session.viewer
        self.selection.note = Note("Wait for your turn.", is_warning=True)
        return None
