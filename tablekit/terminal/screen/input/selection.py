"""The table as the person at the keyboard has it: a cursor, a move in the making, a note."""

from collections.abc import Callable, Sequence

import attrs
from textual.geometry import Region

from tablekit.core.errors import IllegalMove
from tablekit.core.internal import RESIGN
from tablekit.core.result import Result
from tablekit.core.rulebook.moves import Move
from tablekit.terminal.screen.drawing import bars
from tablekit.terminal.screen.drawing.bars import Drawing, Note, sentence
from tablekit.terminal.screen.drawing.blocks import Spot, above
from tablekit.terminal.screen.drawing.choosing import CHANGES, Begun, Choosable, Draft, Route
from tablekit.terminal.screen.drawing.highlights import Highlights
from tablekit.terminal.screen.drawing.palette import Palette
from tablekit.terminal.screen.input import cursor
from tablekit.terminal.screen.input.host import Awaiting, Host
from tablekit.terminal.screen.input.painter import Painter
from tablekit.terminal.screen.input.wording import BACK, GO_ON, UNDO, replies, score_text, wording
from tablekit.terminal.session.close_ups import CloseUp

_NOT_NOW = {
    Awaiting.PAUSE: "Press Enter to go on first.",
    Awaiting.REVIEW: "Press Enter to go on first.",
    Awaiting.CURTAIN: "Press Space to take your turn first.",
    Awaiting.OVER: "The game is over.",
}


class Selection:
    """Call `refresh` after changing the host, and `picture` after anything at all."""

    def __init__(self, host: Host, earlier: Sequence[Result] = ()) -> None:
        self.host, self._earlier = host, earlier
        self.cursor: Spot | None = None
        self.draft, self.note = Draft(), Note()
        self._is_cursor_lost = True
        self._waiting: Spot | None = None
        """Where the cursor will appear, while it is hidden from an Enter pressed once too often."""
        self._is_fresh = False
        self._question: tuple[Awaiting, str, object] | None = None
        self._painter = Painter(host)
        self.regions: dict[Spot, Region] = {}
        """Where each spot was in the last picture."""
        self.refresh()

    def refresh(self) -> None:
        """Take in the table as it now is."""
        self.moment = self.host.moment()
        prompt, routes = self.host.choices(self.moment)
        can_change = any(route.undo for route in routes)
        self._score = score_text(self.host, self._earlier)
        self._wording = wording(self.host, self.moment, prompt, can_change, self._score)
        self._hint: Route | None = None
        self._notice_change()
        self._routes = routes
        self.begun: Begun | None = None
        self.longest_text = 0
        """While a player's own words are wanted, the most characters."""
        self._set(Draft(routes))
        if len(routes) == 1 and routes[0].begun and not routes[0].begun.values:
            self.follow(routes[0])  # There is nothing else to do, so the button is spared.

    @property
    def offers(self) -> dict[Spot, Choosable]:
        """All that can be chosen next, or is refused: steps of a move, and the table's commands."""
        commands = {BACK: Choosable("Back")} if self.draft.chosen else self._wording.commands
        is_all_there_is = self.longest_text and len(self._routes) == 1
        return {} if is_all_there_is else {**self.draft.offers, **commands}

    def picture(self, palette: Palette, width: int, height: int) -> Drawing:
        """Draw it all, and first put the cursor somewhere useful if the choices have changed."""
        was = self.regions.get(self.cursor) if self.cursor else None
        picture = self._drawn(palette, width, height)
        if self._is_cursor_lost:
            self._is_cursor_lost, self.cursor = False, self._resting_place(was)
            if self._is_fresh and not self._hint and len(self._allowed()) > 1:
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
        begun = {s.step: s for s in self.regions if s.step in self.draft.offers}
        meant = [s for s in begun.values() if s.value.startswith(typed) and s.kind not in CHANGES]
        if is_plain := len(meant) == 1 and meant[0].value == typed and not self.draft.has_dial:
            self.point(meant[0])
        return is_plain

    def card_at(self, spot: Spot | None) -> CloseUp | None:
        """The card that is drawn at a spot."""
        return bars.card_at(self.moment.scene, spot, self.draft)

    def choose(self, spot: Spot) -> None:
        """Take a step, which may complete a move, or else say why not."""
        self.point(spot)
        if spot == BACK:
            self.back()
        elif spot == GO_ON:
            self.host.go_on()
            self.refresh()
        elif spot == UNDO:
            self.undo()
        elif spot.kind == "reply":
            self._try(lambda: self.host.reply(replies(self.host)[spot][1]))
        elif self.draft.routes is not self._routes and spot.step not in self.draft.offers:
            return
        elif isinstance(outcome := self.draft.choose(spot), Route):
            self.follow(outcome)
        elif spot.kind == "dial":
            self.draft = outcome
        elif outcome is not self.draft:
            self._set(outcome)

    def back(self) -> None:
        """Put down what was chosen last."""
        if self.begun and self.begun.values[1:]:
            self._go_on_with(attrs.evolve(self.begun, values=self.begun.values[:-1]))
        elif self.draft.routes is not self._routes:
            self._start_again()
        elif chosen := self.draft.chosen:
            self.cursor = chosen[-1]
            self._set(self.draft.back())

    def follow(self, route: Route) -> None:
        """Make a route's moves, or go on with the move that it begins, or say why not."""
        if route.refusal:
            self._refuse(route.refusal, route)
        elif route.begun:
            self._go_on_with(route.begun)
        else:
            self._try(lambda: self.host.follow(route), route)

    def enter(self, line: str) -> None:
        """Take a typed line: the words that are wanted, the room's reply, or moves."""
        host = self.host
        if self.begun and self.longest_text:
            self._go_on_with(self.begun.then(line))
        elif host.stage is Awaiting.ANYONE and (chance := host.chance):
            self._try(lambda: host.reply(chance.reply_in(line, host.cast.names)))
        elif host.stage is Awaiting.TURN or (line.lower() == RESIGN and host.viewer is not None):
            self.follow(Route((), (line,)))
        else:
            self.note = Note(_NOT_NOW.get(host.stage, "Wait for your turn."), is_warning=True)

    def undo(self) -> None:
        """Take back the last move, or say why not."""
        try:
            self.host.take_back()
        except IllegalMove as refusal:
            self.note = Note(f"You cannot undo: {refusal}.", is_warning=True)
        else:
            self.refresh()
            self.note = Note("Taken back.")

    def suggest(self, move: Move) -> None:
        """Say a move, and lead the cursor through it."""
        self._start_again()
        draft = self.draft
        self._hint = next((r for r in self._routes if r.moves == (move,) and not r.undo), None)
        if not self._hint:
            draft, self._hint = self.host.stepper.showing(move)
        self._set(draft)

    def show_cursor(self) -> None:
        """Enter has been left alone for long enough to be meant for this question."""
        if self._waiting:
            self.cursor, self._waiting, self._is_fresh = self._waiting, None, False

    def _try(self, change: Callable[[], object], tried: Route | None = None) -> None:
        try:
            change()
        except IllegalMove as refusal:
            self._refuse(str(refusal), tried)
        else:
            self.refresh()

    def _refuse(self, reason: str, tried: Route | None = None) -> None:
        if tried and tried.moves and (seat := self.host.viewer) is not None:
            self.host.sitting.observer.refused(seat, ", ".join(tried.moves), reason)
        self.note = Note(f"Not allowed: {reason.rstrip('.')}.", is_warning=True)

    def _go_on_with(self, begun: Begun) -> None:
        """Offer what may follow in a stepwise move, or make it if it needs no confirming."""
        try:
            drafted = self.host.stepper.drafted(begun)
        except IllegalMove as refusal:
            self._refuse(str(refusal))
            return
        if drafted.move and not drafted.asks and (self.longest_text or not begun.has_set):
            self.follow(Route((), (drafted.move,)))
        elif self.begun and not begun.values:
            self._start_again()
        else:
            self.begun, self.longest_text, self._hint = begun, drafted.text, None
            self._set(self.host.stepper.onward(begun, drafted))

    def _start_again(self) -> None:
        self.begun, self.longest_text, self._hint = None, 0, None
        self._set(Draft(self._routes))

    def _notice_change(self) -> None:
        """A new question must not be answered by a key that was meant for the one before."""
        stage, view = self.host.stage, self.moment.view
        if stage is not Awaiting.BOT:
            last, self._question = self._question, (stage, view.phase, view.question)
            is_awaited = last is None or last[0] is Awaiting.CURTAIN
            is_new = last != self._question and stage in (
                Awaiting.TURN,
                Awaiting.ANYONE,
                Awaiting.OVER,
            )
            self._is_fresh = is_new and not is_awaited
        self._painter.take_in(self.moment, self._wording.status, self._score)

    def _set(self, draft: Draft) -> None:
        self.draft, self.note, self._is_cursor_lost, self._waiting = draft, Note(), True, None
        if self._hint:
            self.draft, step = draft.towards(self._hint)
            self.cursor, self._hint = (step, self._hint) if step else (self.cursor, None)

    def _allowed(self) -> dict[Spot, Region]:
        offers = self.offers
        return {
            spot: region
            for spot, region in self.regions.items()
            if spot.step in offers and not offers[spot.step].refusal
        }

    def _resting_place(self, was: Region | None) -> Spot | None:
        if self.host.stage is Awaiting.CURTAIN:
            return None  # Or Enter, pressed once too often, would lift it.
        allowed = self._allowed()
        if self._hint and self.cursor in allowed:
            return self.cursor
        return cursor.resting_place(allowed, self.draft, self.moment.scene, self.cursor, was)

    def _drawn(self, palette: Palette, width: int, height: int) -> Drawing:
        # The game's prompt may say which cards are wanted, so it stays while they are gathered.
        is_kept = self.longest_text or (self.begun and self.begun.has_set)
        prompt = (not is_kept and self.draft.prompt) or self._wording.prompt
        news = self.moment.new_cards, self.moment.new_readings
        marks = Highlights(palette, *news, self.draft, self.cursor)
        drawing = self._painter.paint(marks, self.offers, prompt, self._note(), (width, height))
        self.regions = above([drawing.table, drawing.action_bar], left=True).regions()
        return drawing

    def _note(self) -> Note:
        """What has just been said, else what there is to say of the thing pointed at."""
        if self.note.text:
            return self.note
        if self.longest_text:
            return Note("Type it, and press Enter.")
        spot = self.cursor and self.cursor.step
        offer = spot and {**Draft(self.draft.routes).offers, **self.offers}.get(spot)
        written = bars.written_on(self.card_at(self.cursor))
        if offer and offer.refusal:
            return Note(f"{written or offer.label + ':'} {sentence(offer.refusal)}", True)
        if self._hint:
            return Note(f"Hint: {self._hint.label}. {written}")
        if obstacle := self.draft.obstacle:
            return Note(f"It fits nowhere: {obstacle}.", is_warning=True)
        if self.begun and self.begun.has_set:
            return Note(written or self.draft.prompt)
        return Note(written or ("Esc goes back." if self.draft.chosen else self._wording.tip))
