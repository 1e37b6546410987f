"""The screen on which a game is played: keys and clicks go in, and the bots are kept going."""

from string import digits
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.suggester import SuggestFromList
from textual.timer import Timer
from textual.widgets import Input

from tablekit.core.hidden.views import View
from tablekit.core.play.parsing import LONGEST_MOVE
from tablekit.core.result import Result
from tablekit.display.rules import leaflet_of
from tablekit.terminal.screen.bars import Drawing, Note
from tablekit.terminal.screen.blocks import Spot
from tablekit.terminal.screen.canvas import Canvas
from tablekit.terminal.screen.choosing import Route
from tablekit.terminal.screen.host import Awaiting, Host
from tablekit.terminal.screen.moments import with_log
from tablekit.terminal.screen.pages import Welcome
from tablekit.terminal.screen.picture import PictureScreen
from tablekit.terminal.screen.preferences import PACES
from tablekit.terminal.screen.selection import Selection
from tablekit.terminal.screen.thinking import Thought
from tablekit.terminal.screen.wording import GO_ON, NEXT_MATCH, QUIT, REMATCH
from tablekit.terminal.sitting import Sitting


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
        Binding("u,U", "undo", "Undo"),
        Binding("h,H", "hint", "Hint"),
        # With priority, so that the very next key already goes to the box.
        Binding("t,T,slash", "type", "Type", priority=True),
        *(Binding(key, f"digit('{key}')", show=False, priority=True) for key in digits),
        Binding("l,L", "log", "Log"),
        Binding("r,R,question_mark", "rules", "Rules"),
        Binding("s,S", "pace", "Speed"),
        Binding("c,C", "colours", "Colours"),
        Binding("q,Q", "app.quit", "Save & quit"),
    ]

    def __init__(self, sitting: Sitting) -> None:
        super().__init__(sitting.cast)
        self.selection = Selection(Host(sitting))
        self._results: list[Result] = []
        """Of the sittings before each rematch."""
        self._thought: Thought | None = None
        """The one that is wanted. Any other is about a table that has since changed."""
        self._moment = self.selection.moment
        """What the thought and the typing are about."""
        self._timer: Timer | None = None
        self._typing = Input(id="typing", compact=True, max_length=LONGEST_MOVE)
        self._typing.select_on_focus = False

    @property
    def sitting(self) -> Sitting:
        """The sitting being played, which after a rematch is a new one."""
        return self.selection.host.sitting

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self._typing

    def picture(self, width: int, height: int) -> Drawing:
        return self.selection.picture(self.app.palette, width, height)

    def history(self) -> View:
        return with_log(self.sitting.match, self.selection.moment.view, 0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self._typing.display and action in ("type", "digit"))

    def on_mount(self) -> None:
        preferences, game = self.app.preferences, self.sitting.game
        if self.sitting.driver.people and game.name not in preferences.known:
            preferences.known.append(game.name)
            preferences.write()
            self.app.push_screen(Welcome(leaflet_of(game)))

    def on_screen_resume(self) -> None:
        self._carry_on()

    def on_canvas_pointed(self, event: Canvas.Pointed) -> None:
        if event.spot != self.selection.cursor and event.spot in self.selection.regions:
            self.selection.point(event.spot)
            self.paint()

    def on_canvas_clicked(self, event: Canvas.Clicked) -> None:
        self._stop_typing()
        if event.spot in self.selection.regions and event.spot.kind != "look":
            self._choose(event.spot)
        elif self.selection.host.stage is Awaiting.PAUSE:
            self._choose(GO_ON)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if event.value.strip():
            self.selection.follow(Route((), (event.value,)))
        else:
            self._stop_typing()
        self._carry_on()

    def on_thought(self, thought: Thought) -> None:
        if thought is not self._thought:
            return
        self._thought = None
        if thought.seat in self.sitting.driver.people:
            self.selection.suggest(thought.move())
        elif self.is_active:
            self.selection.host.play(thought.seat, thought.move())
            self.selection.refresh()
        self._carry_on()

    def action_along(self, by: int, skipping: bool = False) -> None:
        self.selection.point_along(by, skipping=skipping)
        self.paint()

    def action_across(self, by: int) -> None:
        self.selection.point_across(by)
        self.paint()

    def action_choose(self) -> None:
        if (spot := self.selection.cursor) and spot.kind != "look":
            self._choose(spot)
        elif self.selection.host.stage is Awaiting.PAUSE:
            self._choose(GO_ON)

    def action_lift(self) -> None:
        if self.selection.host.stage is Awaiting.CURTAIN:
            self._choose(GO_ON)

    def action_back(self) -> None:
        if self._typing.display:
            self._stop_typing()
        else:
            self.selection.back()
        self.paint()

    def action_scroll_table(self, pages: int) -> None:
        table = self.query_one("#table")
        table.scroll_relative(y=pages * (table.size.height - 1), animate=False)

    def action_undo(self) -> None:
        self.selection.undo()
        self._carry_on()

    def action_hint(self) -> None:
        if (seat := self._seat_to_move()) is not None and not self._thought:
            self.selection.note = Note("Thinking of a hint…")
            self._think(seat, 0)
        self.paint()

    def action_type(self, start: str = "") -> None:
        if (seat := self._seat_to_move()) is not None:
            moves, box = self.sitting.match.legal_moves(seat), self._typing
            box.suggester = SuggestFromList(moves, case_sensitive=False)
            box.placeholder = f"Type a move, such as: {moves[0]}    (Esc goes back)"
            box.display, box.value, box.cursor_position = True, start, len(start)
            self.set_focus(box)
        self.paint()

    def action_digit(self, digit: str) -> None:
        if not self.selection.point_at_typed(digit):
            self.action_type(digit)
        self.paint()

    def action_pace(self) -> None:
        preferences, paces = self.app.preferences, list(PACES)
        preferences.pace = paces[(paces.index(preferences.pace) + 1) % len(paces)]
        preferences.write()
        self._tell_pace()
        self.paint()

    def _choose(self, spot: Spot) -> None:
        if spot == QUIT:
            self.app.exit()
        elif spot == NEXT_MATCH:
            self.selection = Selection(self.selection.host.next_match())
        elif spot == REMATCH:
            self._results += filter(None, [self.sitting.driver.series.result])
            self.selection = Selection(Host(self.sitting.rematch()), self._results)
        else:
            self.selection.choose(spot)
        self._carry_on()

    def _carry_on(self) -> None:
        """Draw, and start whatever happens by itself. Nothing does while a page is open."""
        host, pace = self.selection.host, PACES[self.app.preferences.pace]
        if self._moment is not self.selection.moment:
            self._moment, self._thought = self.selection.moment, None
            self._stop_typing()
        if self._timer:
            self._timer.stop()
        if self.is_active and host.stage is Awaiting.BOT and not self._thought:
            seat = self.sitting.driver.bot_to_act()
            assert seat is not None, "it is a bot's stage"
            self._think(seat, 0 if host.is_out_of_sight() else pace)
            if not self.selection.note.text:
                self._tell_pace()
        elif self.is_active and host.stage is Awaiting.PAUSE and not self.sitting.driver.people:
            self._timer = self.set_timer(2 * pace + 0.01, self._end_pause)
        self.paint()

    def _tell_pace(self) -> None:
        self.selection.note = Note(f"The bots' speed is {self.app.preferences.pace}. S changes it.")

    def _end_pause(self) -> None:
        if self.is_active and self.selection.host.stage is Awaiting.PAUSE:
            self._choose(GO_ON)

    def _think(self, seat: int, seconds: float) -> None:
        self._thought = Thought(seat, self.sitting.thinking(seat), seconds)
        self._thought.start(self)

    def _seat_to_move(self) -> int | None:
        if self.selection.host.stage is Awaiting.TURN:
            return self.selection.host.viewer
        self.selection.note = Note("Wait for your turn.", is_warning=True)
        return None

    def _stop_typing(self) -> None:
        """What was typed may name a card in hand, so it does not stay for the next person."""
        self._typing.display, self._typing.value = False, ""
        self.set_focus(None)
