"""The table as the person at the keyboard has it: a cursor, a move in the making, a note."""

from collections.abc import Sequence

from textual.geometry import Region

from tablekit.core.errors import IllegalMove
from tablekit.core.result import Result
from tablekit.display.looks import layout_of
from tablekit.terminal.screen import bars, boards, cursor
from tablekit.terminal.screen.bars import Drawing, Note, sentence
from tablekit.terminal.screen.blocks import Block, Spot, above
from tablekit.terminal.screen.choosing import ON_THE_TABLE, Choosable, Draft, Route
from tablekit.terminal.screen.host import Awaiting, Host
from tablekit.terminal.screen.layout import LAST_WITH_EDGES, whole_table
from tablekit.terminal.screen.marks import Marks
from tablekit.terminal.screen.palette import Palette
from tablekit.terminal.screen.steady import SteadyHands
from tablekit.terminal.screen.wording import BACK, GO_ON, UNDO, score_text, wording

_CHANGES = ("laid", "taken")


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
        self._question: tuple[Awaiting, str] | None = None
        self._hands = SteadyHands()
        looks = layout_of(host.cast.game).zones
        self._taps = {name: each.tap for name, each in looks.items()}
        self._headlines = {name for name, each in looks.items() if each.large}
        self.regions: dict[Spot, Region] = {}
        """Where each spot was in the last picture."""
        self._scale = 0
        """Cards only shrink until the window changes, so that the table does not jump about."""
        self._size = (0, 0)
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
        self._set(Draft(routes))

    @property
    def offers(self) -> dict[Spot, Choosable]:
        """All that can be chosen next, or is refused: steps of a move, and the table's commands."""
        commands = {BACK: Choosable("Back")} if self.draft.chosen else self._wording.commands
        return {**self.draft.offers, **commands}

    def picture(self, palette: Palette, width: int, height: int) -> Drawing:
        """Draw it all, and first put the cursor somewhere useful if the choices have changed."""
        if self._size != (width, height):
            self._size, self._scale = (width, height), 0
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
        meant = [s for s in begun.values() if s.value.startswith(typed) and s.kind not in _CHANGES]
        if is_plain := len(meant) == 1 and meant[0].value == typed and not self.draft.has_dial:
            self.point(meant[0])
        return is_plain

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
        elif isinstance(outcome := self.draft.choose(spot), Route):
            self.follow(outcome)
        elif spot.kind == "dial":
            self.draft = outcome
        elif outcome is not self.draft:
            self._set(outcome)

    def back(self) -> None:
        """Put down what was chosen last."""
        if chosen := self.draft.chosen:
            self.cursor = chosen[-1]
            self._set(self.draft.back())

    def follow(self, route: Route) -> None:
        """Make a route's moves, or say why not."""
        try:
            if route.refusal:
                raise IllegalMove(route.refusal)
            self.host.follow(route)
        except IllegalMove as refusal:
            if (seat := self.host.viewer) is not None:
                self.host.sitting.observer.refused(seat, ", ".join(route.moves), str(refusal))
            self.note = Note(f"Not allowed: {str(refusal).rstrip('.')}.", is_warning=True)
        else:
            self.refresh()

    def undo(self) -> None:
        """Take back the last move, or say why not."""
        try:
            self.host.take_back()
        except IllegalMove as refusal:
            self.note = Note(f"You cannot undo: {refusal}.", is_warning=True)
        else:
            self.refresh()
            self.note = Note("Taken back.")

    def suggest(self, move: str) -> None:
        """Say a move, and lead the cursor through it."""
        self._hint = next(r for r in self.draft.routes if r.moves == (move,) and not r.undo)
        self._set(Draft(self.draft.routes))

    def _notice_change(self) -> None:
        """A new question must not be answered by a key that was meant for the one before."""
        stage = self.host.stage
        if stage is not Awaiting.TURN and self._scale > LAST_WITH_EDGES:
            self._scale = 0  # One crowded moment must not leave the cards tiny for good.
        if stage is not Awaiting.BOT:
            last, self._question = self._question, (stage, self.moment.view.phase)
            is_awaited = last is None or last[0] is Awaiting.CURTAIN
            is_new = last != self._question and stage in (Awaiting.TURN, Awaiting.OVER)
            self._is_fresh = is_new and not is_awaited
        self._hands.note(self.moment.scene, is_choosing=stage in (Awaiting.TURN, Awaiting.REVIEW))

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
        if self.draft.chosen and self.draft.chosen[0].kind in _CHANGES:
            return next(spot for spot in allowed if spot.kind == "edit")
        onward = {s: r for s, r in allowed.items() if s.kind not in (*_CHANGES, "dial")}
        onward = {s: r for s, r in onward.items() if not (s.kind == "action" and s.nth)}
        placed = {s: r for s, r in onward.items() if s.kind in ON_THE_TABLE}
        if self.cursor in allowed and (self._hint or self.cursor.kind != "action" or not placed):
            return self.cursor
        placed = {s: r for s, r in placed.items() if not self._obstacle(s)} or placed
        if placed and was and self.cursor and self.cursor.kind == "card":
            return cursor.nearest(placed, was)
        own = self.moment.scene.own
        held = {stack.key for area in (own.areas if own else ()) for stack in area.stacks}
        return min(placed or onward, key=lambda spot: spot.stack not in held, default=None)

    def _obstacle(self, spot: Spot) -> str:
        """Why a card could go nowhere on the table, if it were chosen."""
        after = self.draft.choose(spot)
        return after.obstacle if isinstance(after, Draft) else ""

    def _drawn(self, palette: Palette, width: int, height: int) -> Drawing:
        usual = height - bars.TITLE_ROWS - bars.ROWS
        table, scale = self._felt(palette, width, usual)
        on_felt = {spot.step for spot in table.regions() if spot.kind != "action"}
        # Whatever can be chosen but has no card on the table, such as one in a pile, is a button.
        buttons = {
            spot: offer
            for spot, offer in self.offers.items()
            if spot not in on_felt and not (offer.refusal and spot.kind in ON_THE_TABLE)
        }
        prompt = self.draft.prompt or self._wording.prompt
        below = bars.action_bar(prompt, self._note(), buttons, self.cursor, palette, width)
        if below.height > bars.ROWS:
            table, _ = self._felt(
                palette, width, usual + bars.ROWS - min(below.height, height // 2)
            )
        if not (self.moment.is_showdown or self.moment.scene.over):
            self._scale = scale
        self.regions = above([table, below], left=True).regions()
        title = bars.title_bar(
            self.moment.scene.title, self._score, self._wording.status, palette, width
        )
        return Drawing(title, table, below, self.cursor)

    def _felt(self, palette: Palette, width: int, height: int) -> tuple[Block, int]:
        host, moment = self.host, self.moment
        news = moment.new_cards, moment.new_readings
        marks = Marks(palette, *news, self.draft, self.cursor, self._hands.places, self._taps)
        if host.stage is Awaiting.CURTAIN:
            lift = bars.button(GO_ON, self.offers[GO_ON], self.cursor, palette, width)
            curtain = boards.curtain(host.cast.names[host.next_person or 0], lift, palette, width)
            large = [each for each in moment.scene.readings if each.key in self._headlines]
            curtain = above([*(boards.headline(each, palette, width) for each in large), curtain])
            table, _ = whole_table(moment, host.cast, marks, width, height - curtain.height)
            return above([table, curtain]), self._scale
        largest = 0 if moment.is_showdown or moment.scene.over else self._scale
        return whole_table(moment, host.cast, marks, width, height, largest)

    def _note(self) -> Note:
        """What has just been said, else what there is to say of the thing pointed at."""
        if self.note.text:
            return self.note
        spot = self.cursor and self.cursor.step
        offer = spot and {**Draft(self.draft.routes).offers, **self.offers}.get(spot)
        written = bars.written_on(self.moment.scene, spot)
        if offer and offer.refusal:
            return Note(f"{written or offer.label + ':'} {sentence(offer.refusal)}", True)
        if self._hint:
            return Note(f"Hint: {self._hint.label}. {written}")
        if obstacle := self.draft.obstacle:
            return Note(f"It fits nowhere: {obstacle}.", is_warning=True)
        if self._waiting and self.host.stage is Awaiting.TURN:
            return Note("Click, or press an arrow key to point, or just type.")
        return Note(written or ("Esc goes back." if self.draft.chosen else self._wording.tip))
