"""Whose side of the table is on the screen, and what everyone is waiting for."""

from enum import Enum, auto

from tablekit.bots.turn import stuck
from tablekit.core.errors import IllegalMove
from tablekit.core.hidden.views import View
from tablekit.core.rulebook.moves import Move
from tablekit.display.controls import controls_of
from tablekit.terminal.screen.choosing import Route, routes_of
from tablekit.terminal.screen.moments import Moment, moment_of, pauses_of
from tablekit.terminal.screen.runs import run_routes
from tablekit.terminal.sitting import Sitting


class Awaiting(Enum):
    """What the table is waiting for."""

    TURN = auto()
    """The viewer's move."""
    REVIEW = auto()
    """The viewer's last look at what they have just done."""
    BOT = auto()
    PAUSE = auto()
    CURTAIN = auto()
    OVER = auto()


class Host:
    """Runs a sitting's match on one screen. `viewer` is the seat whose secrets that may show.

    With several people it is None, a spectator, except while one of them holds the keyboard.
    Bots wait until no person is to act, so choices made at the same time stay open to change.
    """

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.cast = sitting, sitting.cast
        people, match = sitting.driver.people, sitting.match
        self.viewer = people[0] if len(people) == 1 else None
        self._is_shared = len(people) > 1
        self._told = match.log_length if match.history else 0
        """How much of the log has been searched for pauses."""
        self._pauses: list[View] = []
        viewers = [None, *people] if match.history else []
        self._before = {viewer: self._now(viewer) for viewer in viewers}
        """What each viewer saw before the news."""
        self._last_person: int | None = None
        self._is_reviewing = False
        self._settle()

    @property
    def stage(self) -> Awaiting:
        """What has to happen next."""
        match = self.sitting.match
        if self._pauses:
            return Awaiting.PAUSE
        if match.result:
            return Awaiting.OVER
        if self._is_reviewing:
            return Awaiting.REVIEW
        if self.viewer in match.to_act:
            return Awaiting.TURN
        return Awaiting.BOT if self.next_person is None else Awaiting.CURTAIN

    @property
    def next_person(self) -> int | None:
        """The first person who is to act."""
        return next((s for s in self.sitting.match.to_act if s in self.sitting.driver.people), None)

    @property
    def undoer(self) -> int | None:
        """Behind the curtain, the person who has just moved, if they could take that back."""
        last = self._last_person
        return last if last is not None and self.sitting.match.open_moves(last) else None

    def moment(self) -> Moment:
        """What is on the table."""
        view = self._pauses[0] if self._pauses else self._now(self.viewer)
        before = self._before.get(self.viewer)
        return moment_of(self.sitting.match, view, before, self.cast, is_pause=bool(self._pauses))

    def choices(self, moment: Moment) -> tuple[str, list[Route]]:
        """The game's prompt for the viewer, and all that they can do or change."""
        if self.viewer is None or self.stage not in (Awaiting.TURN, Awaiting.REVIEW):
            return "", []
        match = self.sitting.match
        if self.stage is Awaiting.TURN and not match.legal_moves(self.viewer):
            raise stuck(match, self.viewer)
        controls = controls_of(match, self.viewer, self.cast)
        changes = run_routes(match, moment.view, controls, self.cast)
        # A button that is refused for having been pressed gives way to the one that changes it.
        taken = {(attempt.move,) for attempt in controls.taken}
        routes = [
            route
            for route in routes_of(controls)
            if not (route.refusal and route.moves in taken and route.spots[0].kind == "value")
        ]
        return controls.prompt, [*routes, *changes]

    def follow(self, route: Route) -> None:
        """Do as the viewer has chosen: all of it or, raising IllegalMove, none."""
        seat, trial = self.viewer, self.sitting.match.copy()
        if seat is None:
            raise IllegalMove("it is not your turn")
        for _ in range(route.undo):
            trial.take_back(seat)
        moves: list[Move] = []
        for typed in route.moves:
            if moves and not trial.open_moves(seat):
                raise IllegalMove("that would settle your choices before the last is made")
            moves.append(trial.parse(seat, typed, self.cast.names))
            trial.play(seat, moves[-1])
        for _ in range(route.undo):
            self.take_back()
        for move in moves:
            self.play(seat, move)

    def play(self, seat: int, move: Move) -> None:
        """Make a legal move, for the viewer or for a bot."""
        match, people = self.sitting.match, self.sitting.driver.people
        is_person, is_together = seat in people, len(match.to_act) > 1
        if is_person or not people:
            self._before |= {each: self._now(each) for each in {self.viewer, None}}
        start = match.log_length
        self.sitting.play(seat, move)
        self._last_person = seat if is_person else None
        if is_person and seat not in match.to_act:
            has_run = is_together and len(match.open_moves(seat)) > 1
            self._is_reviewing = has_run or (self._is_shared and self._has_learned(seat, start))
        self._settle()

    def take_back(self) -> None:
        """Take back the viewer's last move or, behind the curtain, which stays, the undoer's."""
        seat = self.undoer if self.viewer is None else self.viewer
        if seat is None:
            raise IllegalMove("there is no move to take back")
        self.sitting.play(seat, None)
        self._is_reviewing, self._pauses, self._last_person = False, [], None
        self._told = self.sitting.match.log_length
        self._before = {s: v for s, v in self._before.items() if v.log_length <= self._told}
        self._before[seat] = self._now(seat)

    def go_on(self) -> None:
        """The pause has been seen, the review is done, or the next person is at the keyboard."""
        match self.stage:
            case Awaiting.PAUSE:
                self._before[self.viewer] = self._pauses.pop(0)
            case Awaiting.REVIEW:
                self._is_reviewing = False
            case Awaiting.CURTAIN:
                self.viewer = self.next_person
        self._settle()

    def next_match(self) -> "Host":
        """Deal the next match of the series, and give its host."""
        self.sitting.driver.next_match()
        return Host(self.sitting)

    def is_out_of_sight(self) -> bool:
        """Whether the next bot's move is one of several secret ones, with nothing to watch."""
        match = self.sitting.match
        log = match.view(None, match.log_length - 20).log
        last = next((each for each in reversed(log) if each["kind"] in ("play", "step")), {})
        return len(match.to_act) > 1 or (last.get("seat") in match.to_act and not last["move"])

    def _settle(self) -> None:
        match = self.sitting.match
        self._pauses += pauses_of(match, None if self._is_shared else self.viewer, self._told)
        self._told = match.log_length
        if self._pauses:
            self._is_reviewing = False
        if self._is_shared and self.stage not in (Awaiting.TURN, Awaiting.REVIEW):
            self.viewer = None

    def _now(self, seat: int | None) -> View:
        match = self.sitting.match
        return match.view(seat, since=match.log_length)

    def _has_learned(self, seat: int, since: int) -> bool:
        """Whether a seat has just been dealt or shown a card that the room has not seen."""
        own, public = (self.sitting.match.view(each, since).log for each in (seat, None))
        return any(
            mine["kind"] == "show" or mine.get("top")
            for mine, theirs in zip(own, public, strict=True)
            if mine != theirs
        )
