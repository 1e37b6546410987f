"""A saved series, stepped through forwards and back, from any seat's side."""

from collections.abc import Iterator
from typing import ClassVar

import attrs
from textual.binding import Binding, BindingType

from tablekit import Game, Move, View
from tablekit.display.choosing.taps import Spot, Tap
from tablekit.display.faces import Cast
from tablekit.display.scene.scenes import scene_of
from tablekit.driver.coaching import Advice, advising, pupil_among
from tablekit.driver.driver import Driver
from tablekit.driver.replay import replaying
from tablekit.saves.reading import Save
from tablekit.terminal.screen.drawing import bars
from tablekit.terminal.screen.drawing.bars import Drawing, Note
from tablekit.terminal.screen.drawing.highlights import Highlights
from tablekit.terminal.screen.drawing.layout import whole_table
from tablekit.terminal.screen.input.canvas import Canvas
from tablekit.terminal.screen.input.cursor import along
from tablekit.terminal.screen.pages.frame import PictureScreen
from tablekit.terminal.screen.pages.thinking import Thought
from tablekit.terminal.session.annotations import marked_scene
from tablekit.terminal.session.close_ups import card_at
from tablekit.terminal.session.moments import moment_of, with_log
from tablekit.terminal.session.pauses import Pause, pauses_of
from tablekit.terminal.session.sitting import series_text

_BUTTONS = {
    "first": "Start",
    "step(-10)": "−10",
    "step(-1)": "← Back",
    "step(1)": "Next →",
    "step(10)": "+10",
    "last": "End",
    "side(1)": "Change side",
}


@attrs.frozen
class ReplayStop:
    """One stop of a replay: the table after a move, or at one of the pauses that it led to."""

    driver: Driver
    moves: int
    """How many have been made in its match."""
    caption: str
    score: str
    pause: Pause | None = None
    """As a spectator had it."""

    def view(self, seat: int | None) -> View:
        """What a seat saw."""
        match = self.driver.match
        at = self.pause.view.log_length if self.pause else match.log_length
        return (match.pauses(seat, at) or [match.view(seat, at)])[0]


def frames_of(saved: Save, game: Game, cast: Cast) -> Iterator[ReplayStop]:
    """Every stop, in order."""
    since = moves = 0
    score = ""
    for driver, entry in replaying(saved, game):
        moves, since = (moves + 1, since) if entry else (0, 0)
        caption = f"Move {moves}" if entry else "The start"
        if entry and entry.move is None:
            caption += f": {cast.names[entry.seat]} took back a move"
            since = driver.match.log_length
        caption = f"Game {driver.number}. {caption}" if driver.best_of else caption
        pauses, then = pauses_of(driver.match, cast, None, since), driver.copy()
        yield from (ReplayStop(then, moves, caption, score, each) for each in pauses)
        score = series_text(driver.series, cast)
        yield ReplayStop(then, moves, caption, score)
        since = driver.match.log_length


class ReplayScreen(PictureScreen):
    """`side` is the seat whose view it shows, or None for a spectator's."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,backspace", "step(-1)", "Back"),
        Binding("right,enter,space", "step(1)", "Next"),
        Binding("pageup", "step(-10)", show=False),
        Binding("pagedown", "step(10)", show=False),
        Binding("home", "first", show=False),
        Binding("end", "last", show=False),
        Binding("tab", "side(1)", "Side"),
        Binding("shift+tab", "side(-1)", show=False),
        Binding("m,M", "lesson", show=False),
        Binding("up", "look(-1)", show=False),
        Binding("down", "look(1)", show=False),
        Binding("plus,equals_sign", "enlarge", "Look", key_display="+"),
        Binding("l,L", "log", "Log"),
        Binding("r,R,question_mark", "rules", "Rules"),
        Binding("c,C", "colours", "Colours"),
        Binding("q,Q,escape", "app.quit", "Quit"),
    ]

    def __init__(self, saved: Save, game: Game, side: int | None) -> None:
        super().__init__(Cast.of(game, [player.name for player in saved.header.players]))
        self.frames = list(frames_of(saved, game, self.cast))
        self.at, self.side = 0, side
        self._is_finished = saved.over
        self._cursor: Spot | None = None
        self._players = saved.header.players
        self._ends = {x.driver.number: x.driver for x in self.frames if x.driver.match.result}
        self._advice: dict[tuple[int, int], Advice] = {}
        self._coaches: dict[tuple[int, int], Iterator[Advice]] = {}
        """Both are by the number of a match, and a seat."""
        self._is_thinking = False

    def picture(self, width: int, height: int) -> Drawing:
        frame, last = self.frames[self.at], self.frames[max(self.at - 1, 0)]
        palette, cast = self.app.palette, self.cast
        before = last.view(self.side) if frame.moves else None
        view, line = frame.view(self.side), frame.pause.line if frame.pause else None
        moment = moment_of(frame.driver.match, view, before, cast, bool(frame.pause), line)
        side = "a spectator" if self.side is None else cast.names[self.side]
        is_cut_short = frame is self.frames[-1] and not self._is_finished
        note = "The save ends here, unfinished." if is_cut_short else frame.score
        note = bars.written_on(card_at(moment.scene, self._cursor)) or note
        buttons = [Tap(Spot("step", action), label) for action, label in _BUTTONS.items()]
        advice, lessons = self._consult()
        buttons += [Tap(Spot("step", "lesson"), "Costly move (M)")] * bool(lessons)
        if advice and note == frame.score:
            note += " " + (advice.summary or f"The coach is looking… {advice.progress:.0%}")
        told = Note(lessons[self.at], True) if self.at in lessons else Note(note.strip())
        below = bars.action_bar(frame.caption, told, buttons, self._cursor, palette, width)
        marks = Highlights(palette, moment, self._cursor)
        table, _ = whole_table(marks, width, height - bars.TITLE_ROWS - below.height)
        place = f"Replay, step {self.at + 1} of {len(self.frames)}"
        title = bars.title_bar(moment.scene.title, place, f"Seen by {side}", palette, width)
        return Drawing(title, table, below, self._cursor)

    def _consult(self) -> tuple[Advice | None, dict[int, str]]:
        """The advice so far on the match in sight, and its lessons by the stop before each move."""
        number, seat = self.frames[self.at].driver.number, pupil_among(self._players, self.side)
        if seat is None or number not in self._ends:
            return None, {}
        advice = self._advice.get(key := (number, seat), Advice(0))
        coach = self._coaches.setdefault(key, advising(self._ends[number], seat))

        def think() -> list[Move]:
            self._advice[key] = next(coach)
            return []

        if advice.progress < 1 and not self._is_thinking:
            self._is_thinking = True
            Thought(think).start(self)
        stops = {x.moves: at for at, x in enumerate(self.frames) if x.driver.number == number}
        return advice, {stops[each.at]: each.text for each in advice.lessons}

    def on_thought(self, thought: Thought) -> None:
        thought.moves()  # This raises any error of the game's.
        self._is_thinking = False
        self.paint()

    def action_lesson(self) -> None:
        """Go to the next costly move, from its maker's side."""
        if stops := [*self._consult()[1]]:
            self.side = pupil_among(self._players, self.side)
            self.at = next((at for at in stops if at > self.at), stops[0])
            self.paint()

    def history(self) -> View:
        frame = self.frames[self.at]
        return with_log(frame.driver.match, frame.view(self.side), 0)

    def on_canvas_pointed(self, event: Canvas.Pointed) -> None:
        if event.spot != self._cursor:
            self._cursor = event.spot
            self.paint()

    async def on_canvas_clicked(self, event: Canvas.Clicked) -> None:
        if event.spot and event.spot.kind == "step" and not event.is_right:
            await self.run_action(event.spot.value)

    def action_step(self, by: int) -> None:
        self.at = min(max(self.at + by, 0), len(self.frames) - 1)
        self.paint()

    def action_first(self) -> None:
        self.action_step(-len(self.frames))

    def action_last(self) -> None:
        self.action_step(len(self.frames))

    def action_look(self, by: int) -> None:
        """Point at another of the cards that have text."""
        spots = list(self.query_one("#table", Canvas).block.regions())
        self._cursor = along(spots, self._cursor, by)
        self.paint()

    def action_enlarge(self) -> None:
        scene = scene_of(self.frames[self.at].view(self.side), self.cast)
        self.enlarge(card_at(marked_scene(scene), self._cursor))

    def action_side(self, by: int) -> None:
        sides = [None, *self.cast.game.seating.seats]
        self.side = sides[(sides.index(self.side) + by) % len(sides)]
        self.paint()
