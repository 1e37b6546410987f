"""The table as the person at the keyboard has it: a cursor, a move in the making, a note."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from textual.geometry import Region

from tablekit import IllegalMove, Move, Result
from tablekit.core.internal import RESIGN
from tablekit.display.choosing.chooser import Chooser
from tablekit.display.choosing.taps import Choices, Numbers, Spot, Tap
from tablekit.terminal.screen.drawing import bars
from tablekit.terminal.screen.drawing.bars import Drawing, Note, sentence
from tablekit.terminal.screen.drawing.blocks import above
from tablekit.terminal.screen.drawing.highlights import Highlights
from tablekit.terminal.screen.drawing.palette import Palette
from tablekit.terminal.screen.input import asides, cursor
from tablekit.terminal.screen.input.asides import HINT, Aside
from tablekit.terminal.screen.input.painter import Painter
from tablekit.terminal.screen.input.wording import BACK, GO_ON, UNDO, score_text, wording
from tablekit.terminal.session.close_ups import card_at
from tablekit.terminal.session.session import Awaiting, Session

_NOT_NOW = {
    Awaiting.PAUSE: "Press Enter to go on first.",
    Awaiting.REVIEW: "Press Enter to go on first.",
    Awaiting.CURTAIN: "Press Space to take your turn first.",
    Awaiting.OVER: "The game is over.",
}
_MOST_NAMED = 6


class Selection:
    """Call `refresh` after changing the session, and `picture` after anything at all."""

    def __init__(self, session: Session, earlier: Sequence[Result] = ()) -> None:
        self.session, self._earlier = session, earlier
        self.cursor: Spot | None = None
        self._waiting: Spot | None = None
        """Where the cursor will appear, while it is hidden from an Enter pressed once too often."""
        self._is_fresh, self._is_cursor_lost = False, True
        self._dial = 0
        """Which of many numbers is showing."""
        self._question: tuple[Awaiting, str, object] | None = None
        self._painter = Painter(session)
        self._labels: dict[Spot, str] = {}
        self.regions: dict[Spot, Region] = {}
        """Where each spot was in the last picture."""
        self.refresh()

    def refresh(self) -> None:
        """Take in the table as it now is."""
        session = self.session
        self.moment, self._controls = session.moment(), session.controls()
        controls, view = self._controls, self.moment.view
        self._chooser = Chooser(session.match, view, session.cast, controls.actions)
        changes = [*asides.changes(self._chooser, controls.taken)][::-1]
        resigning = [asides.RESIGNING] * (controls.can_resign and len(session.cast.names) == 1)
        self._asides = {each.tap.spot: each for each in (*changes, *resigning)}
        self._opening = self._chooser.after(())
        score = score_text(session, self._earlier)
        self._wording = wording(session, self.moment, controls.prompt, bool(changes), score)
        self._painter.take_in(self.moment, self._wording.status, score)
        self._notice_change()
        self._show(self._opening)

    @property
    def longest_text(self) -> int:
        """While a player's own words are wanted, the most characters."""
        return self.choices.blank.longest if self.choices.blank else 0

    @property
    def offers(self) -> dict[Spot, Tap]:
        """All that can be chosen next, or is refused: of the move, and the table's own commands."""
        choices, is_begun = self.choices, self._aside or self.choices.chosen
        dial = _dial(choices.numbers, self._dial) if choices.numbers else []
        others = [each.tap for each in self._asides.values() if not is_begun]
        commands = [Tap(BACK, "Back")] if is_begun else self._wording.commands
        offers = {tap.spot: tap for tap in (*dial, *choices.taps, *commands)}
        return offers | {tap.spot: tap for tap in others if tap.spot not in offers}

    @property
    def taps(self) -> dict[Spot, Tap]:
        """The offers, and the cards with which another move could begin instead."""
        offers = self.offers
        if self._aside:
            first = self._aside.tap
            return {first.spot: replace(first, look="chosen")} | offers
        wanted = {s.stack for s, tap in offers.items() if s.kind == "stack" and not tap.refusal}
        cards = [
            t for t in self._opening.taps if t.spot.kind == "card" and t.spot.stack not in wanted
        ]
        return {tap.spot: tap for tap in cards} | offers

    def picture(self, palette: Palette, width: int, height: int) -> Drawing:
        """Draw it all, and first put the cursor somewhere useful if the choices have changed."""
        was = self.regions.get(self.cursor) if self.cursor else None
        picture = self._drawn(palette, width, height)
        if self._is_cursor_lost:
            self._is_cursor_lost, self.cursor = False, self._resting_place(was)
            if self._is_fresh and self.cursor != HINT and len(self._allowed()) > 1:
                self.cursor, self._waiting = None, self.cursor
            picture = self._drawn(palette, width, height)
        return picture

    def point(self, spot: Spot | None) -> None:
        """Move the cursor."""
        self.cursor, self.note, self._waiting, self._is_fresh = spot, Note(), None, False

    def point_along(self, by: int, *, skipping: bool = False) -> None:
        """Move the cursor on or back, if `skipping` only to what can be chosen next."""
        allowed = self._allowed()
        spots = [s for s in self.regions if not skipping or s in allowed or s == self.cursor]
        self.point(self._waiting or cursor.along(spots, self.cursor, by))

    def point_across(self, by: int) -> None:
        """Move the cursor down or up."""
        self.point(self._waiting or cursor.across(self.regions, self.cursor, by))

    def point_at_typed(self, typed: str) -> bool:
        """Move the cursor to the one thing that is typed like this, if nothing else could be."""
        taps = [t for s, t in self.offers.items() if s in self.regions and s not in self._asides]
        meant = {t.label: t.spot for t in taps if t.label.rpartition(" ")[2].startswith(typed)}
        for label, spot in meant.items() if len(meant) == 1 and not self.choices.numbers else ():
            if label.rpartition(" ")[2] == typed:
                self.point(spot)
                return True
        return False

    def choose(self, spot: Spot) -> None:
        """Choose what is at a spot, which may complete a move, or else say why not."""
        session, aside = self.session, self._aside
        self.point(spot)
        if not (tap := self.taps.get(spot)):
            return
        self._labels[spot] = tap.label
        if tap.refusal:
            self._refuse(tap.refusal, tap.label)
        elif spot == GO_ON:
            self._try(session.go_on)
        elif spot == UNDO:
            self.undo()
        elif spot.kind == "reply" and session.chance:
            self._try(partial(session.reply, session.chance.replies[spot.nth]))
        elif spot.kind == "dial" and (numbers := self.choices.numbers):
            self._dial = min(max(self._dial + int(spot.value), 0), len(numbers.values) - 1)
        elif tap.moves or spot.kind == "edit":
            self._try(partial(session.make, tap.moves, aside.undo if aside else 0), tap.label)
        elif spot == BACK or aside:
            self.back()
        elif spot in self._asides and self._asides[spot].tap is tap:
            self._show(self._asides[spot].choices, self._asides[spot])
        else:
            self._go_on_with(spot)

    def back(self) -> None:
        """Put down what was chosen last."""
        if self._aside:
            self.cursor = self._aside.tap.spot
            self._show(self._opening)
        elif chosen := self.choices.chosen:
            self.cursor = chosen[-1]
            self._show(self._chooser.after(chosen[:-1]))

    def enter(self, line: str) -> None:
        """Take a typed line: the words that are wanted, the room's reply, or moves."""
        stage = self.session.stage
        is_resigning = line.lower() == RESIGN and self.session.viewer is not None
        if blank := self.choices.blank:
            self._go_on_with(Spot("text", line, blank.action))
        elif stage in (Awaiting.TURN, Awaiting.ANYONE) or is_resigning:
            self._try(partial(self.session.enter, line), line)
        else:
            self.note = Note(_NOT_NOW.get(stage, "Wait for your turn."), is_warning=True)

    def undo(self) -> None:
        """Take back the last move, or say why not."""
        try:
            self.session.take_back()
        except IllegalMove as refusal:
            self.note = Note(f"You cannot undo: {refusal}.", is_warning=True)
        else:
            self.refresh()
            self.note = Note("Taken back.")

    def suggest(self, moves: Sequence[Move]) -> None:
        """Show a hint, which Enter then follows."""
        hint = asides.hint(self._chooser, moves)
        self._show(hint.choices, hint)

    def show_cursor(self) -> None:
        """Enter has been left alone for long enough to be meant for this question."""
        if self._waiting:
            self.cursor, self._waiting, self._is_fresh = self._waiting, None, False

    def _try(self, change: Callable[[], object], tried: str = "") -> None:
        try:
            change()
        except IllegalMove as refusal:
            self._refuse(str(refusal), tried)
        else:
            self.refresh()

    def _refuse(self, reason: str, tried: str) -> None:
        self.note = Note(self.session.refused(tried, reason), is_warning=True)

    def _go_on_with(self, spot: Spot) -> None:
        try:
            choices = self._chooser.after([*self.choices.chosen, spot])
        except IllegalMove as refusal:
            self._refuse(str(refusal), spot.value)
            return
        if choices.moves:
            self._try(partial(self.session.make, choices.moves), choices.moves[0])
        else:
            self._show(choices)

    def _notice_change(self) -> None:
        """A new question must not be answered by a key that was meant for the one before."""
        stage, view = self.session.stage, self.moment.view
        if stage is not Awaiting.BOT:
            last, self._question = self._question, (stage, view.phase, view.question)
            is_awaited = last is None or last[0] is Awaiting.CURTAIN
            is_asking = stage in (Awaiting.TURN, Awaiting.ANYONE, Awaiting.OVER)
            self._is_fresh = is_asking and last != self._question and not is_awaited

    def _show(self, choices: Choices, aside: Aside | None = None) -> None:
        self.choices, self._aside, self._dial = choices, aside, 0
        self.note, self._is_cursor_lost, self._waiting = Note(), True, None

    def _allowed(self) -> dict[Spot, Tap]:
        offers = self.offers
        return {s: offers[s] for s in self.regions if s in offers and not offers[s].refusal}

    def _resting_place(self, was: Region | None) -> Spot | None:
        if self.session.stage is Awaiting.CURTAIN:
            return None  # Or Enter, pressed once too often, would lift it.
        allowed = self._allowed()
        passes = [Spot("action", each.name) for each in self._controls.actions if each.declines]
        for spot in HINT, Spot("edit", "drop"), *passes:
            if spot in allowed:
                return spot
        onward = {spot: tap for spot, tap in allowed.items() if spot not in self._asides}
        return cursor.resting_place(onward, self.regions, self.moment.scene, self.cursor, was)

    def _drawn(self, palette: Palette, width: int, height: int) -> Drawing:
        asks = self.choices.asks
        prompt = f"{self._so_far()} Now {asks}." if asks else self._wording.prompt
        marks = Highlights(palette, self.moment, self.cursor, self.taps)
        drawing = self._painter.paint(marks, self.offers, prompt, self._note(), (width, height))
        self.regions = above([drawing.table, drawing.action_bar], left=True).regions()
        return drawing

    def _so_far(self) -> str:
        chosen = [self._aside.tap.spot] if self._aside else self.choices.chosen
        labels = [self._labels.get(spot, spot.value) for spot in chosen]
        return f"You chose {f'{len(labels)} cards' if labels[_MOST_NAMED:] else ', '.join(labels)}."

    def _note(self) -> Note:
        """What has just been said, else what there is to say of the thing pointed at."""
        if self.note.text:
            return self.note
        if self.longest_text:
            return Note("Type it, and press Enter.")
        tap = self.cursor and self.taps.get(self.cursor)
        written = bars.written_on(card_at(self.moment.scene, self.cursor))
        if tap and tap.refusal:
            return Note(f"{written or tap.label + ':'} {sentence(tap.refusal)}", True)
        if self._aside and self._aside.tap.spot == HINT:
            return Note(f"Hint: {self._aside.tap.label}. {written or 'Enter follows it.'}")
        slots = [each for each in self.choices.taps if each.spot.kind == "stack" and not each.moves]
        if self.choices.chosen and slots and not self.choices.is_open_ended:
            return Note(f"It fits nowhere: {slots[0].refusal}.", is_warning=True)
        return Note(written or ("Esc goes back." if BACK in self.offers else self._wording.tip))


def _dial(numbers: Numbers, at: int) -> list[Tap]:
    """One of many numbers, between buttons that turn to the others."""
    values = numbers.values
    steps = [10**power for power in range(len(str(len(values) - 2)))]
    less = [Tap(Spot("dial", str(-by)), f"−{by}", repeats=True) for by in reversed(steps)]
    more = [Tap(Spot("dial", str(by)), f"+{by}", repeats=True) for by in steps]
    value = str(values[at])
    return [*less, Tap(Spot("value", value, numbers.action), f"{numbers.label} {value}"), *more]
