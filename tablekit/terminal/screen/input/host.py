"""Whose side of the table is on the screen, and what everyone is waiting for."""

from enum import Enum, auto

from tablekit.bots.turn import stuck
from tablekit.core.errors import IllegalMove
from tablekit.core.hidden.views import View
from tablekit.core.internal import RESIGN
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move
from tablekit.display.choosing.controls import controls_of
from tablekit.terminal.screen.drawing.blocks import Spot
from tablekit.terminal.screen.drawing.choosing import Route, RouteStep
from tablekit.terminal.screen.input.routes import routes_of
from tablekit.terminal.screen.input.runs import run_routes
from tablekit.terminal.screen.input.stepwise import Stepper
from tablekit.terminal.session import record
from tablekit.terminal.session.moments import Moment, moment_of
from tablekit.terminal.session.out_of_turn import (
    Chance,
    RoomReply,
    chance_at,
    check_able,
    moves_for,
)
from tablekit.terminal.session.pauses import Pause, pauses_since
from tablekit.terminal.session.rehearsal import Plans, Rehearsal, rehearsal_for
from tablekit.terminal.session.sitting import Sitting
from tablekit.terminal.session.typed_lines import moves_in

_RESIGNING = Route(
    (
        RouteStep(Spot("resign", ""), "Resign"),
        RouteStep(Spot("resign", "yes"), "Give up", "give up"),
    ),
    (RESIGN,),
)


class Awaiting(Enum):
    """What the table is waiting for."""

    TURN = auto()
    """The viewer's move."""
    REVIEW = auto()
    """The viewer's last look at what they have just done."""
    ANYONE = auto()
    """Whichever of several people wants to speak out of turn."""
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
        self.viewer = None if sitting.is_shared else next(iter(people), None)
        self.rehearsal: Rehearsal | None = None
        """While the viewer is choosing ahead, the match in which they do so."""
        self._plans = Plans(sitting)
        self.to_beat = record.to_beat(sitting.driver).partition(" (")[0]
        self._told = match.log_length if match.history else 0
        """How much of the log has been searched for pauses."""
        self._pauses: list[Pause] = []
        viewers = [None, *people] if match.history else []
        self._before = {viewer: self._now(viewer) for viewer in viewers}
        """What each viewer saw before the news."""
        self._last_person: int | None = None
        self._is_reviewing = False
        self.chance: Chance | None = None
        self._speaker: int | None = None
        self._settle()

    @property
    def match(self) -> Match:
        """The match on the screen."""
        return self.rehearsal.match if self.rehearsal else self.sitting.match

    @property
    def stepper(self) -> Stepper:
        """For the viewer's actions that are chosen a pick at a time."""
        return Stepper(self.match, self.viewer or 0, self.cast)

    @property
    def pause(self) -> Pause | None:
        """What everyone is looking at before play goes on."""
        return self._pauses[0] if self._pauses else None

    @property
    def stage(self) -> Awaiting:
        """What has to happen next."""
        match = self.match
        if self._pauses:
            return Awaiting.PAUSE
        if match.result:
            return Awaiting.OVER
        if self._is_reviewing:
            return Awaiting.REVIEW
        if self.chance:
            return Awaiting.ANYONE
        if self.viewer in match.to_act:
            return Awaiting.TURN
        return Awaiting.BOT if self.next_person is None else Awaiting.CURTAIN

    @property
    def next_person(self) -> int | None:
        """Whoever has asked to speak, or else the first person who is to act."""
        return self.sitting.next_person(self._speaker)

    @property
    def undoer(self) -> int | None:
        """Behind the curtain, the person who has just moved, if they could take that back."""
        last = self._last_person
        return last if last is not None and self.sitting.match.open_moves(last) else None

    def moment(self) -> Moment:
        """What is on the table."""
        before = self._before.get(self.viewer)
        if self.pause:
            return self.pause.moment(self.match, before, self.cast)
        moment = moment_of(self.match, self._now(self.viewer), before, self.cast)
        return moment.without(self.rehearsal.made_up) if self.rehearsal else moment

    def choices(self, moment: Moment) -> tuple[str, list[Route]]:
        """The game's prompt for the viewer, and all that they can do or change."""
        if self.viewer is None or self.stage not in (Awaiting.TURN, Awaiting.REVIEW):
            return "", []
        match = self.match
        if self.stage is Awaiting.TURN and not match.legal_moves(self.viewer):
            raise stuck(match, self.viewer)
        controls = self.stepper.with_first_steps(controls_of(match, self.viewer, self.cast))
        changes = run_routes(match, moment.view, controls, self.cast)
        # A button that is refused for having been pressed gives way to the one that changes it.
        taken = {(attempt.move,) for attempt in controls.taken}
        routes = [
            route
            for route in routes_of(controls)
            if not (route.refusal and route.moves in taken and route.spots[0].kind == "value")
        ]
        is_alone = controls.can_resign and len(self.cast.names) == 1
        return controls.prompt, [*routes, *changes, *[_RESIGNING] * is_alone]

    def follow(self, route: Route) -> None:
        """Do as the viewer has chosen: all of it or, raising IllegalMove, none."""
        seat, trial = self.viewer, self.match.copy()
        if seat is None:
            raise IllegalMove("it is not your turn")
        for _ in range(route.undo):
            trial.take_back(seat)
        moves: list[Move] = []
        for typed in route.moves:
            if moves and not trial.open_moves(seat):
                raise IllegalMove("that would settle your choices before the last is made")
            for move in moves_in(trial, seat, typed, self.cast.names):
                moves.append(move)
                trial.play(seat, move)
        for _ in range(route.undo):
            self.take_back()
        for move in moves:
            self.play(seat, move)

    def reply(self, reply: RoomReply) -> None:
        """Take what the room says to a question, or raise IllegalMove."""
        if reply.seat is None or reply.move:
            for seat, move in moves_for(self.sitting, reply):
                self.play(seat, move)
        else:
            check_able(self.sitting, reply.seat)
            self._speaker = reply.seat
            self._settle()

    def play(self, seat: int, move: Move) -> None:
        """Make a legal move, for the viewer or for a bot."""
        if self.rehearsal:
            self._rehearse(self.rehearsal, move)
            return
        match, people = self.sitting.match, self.sitting.driver.people
        is_person, is_together = seat in people, len(match.to_act) > 1
        if is_person or not people:
            self._before |= {each: self._now(each) for each in {self.viewer, None}}
        start = match.log_length
        self.sitting.play(seat, move)
        self._last_person, self._speaker = seat if is_person else None, None
        if seat == self.viewer and seat not in match.to_act:
            has_run = is_together and len(match.open_moves(seat)) > 1
            is_shared = self.sitting.is_shared
            self._is_reviewing = has_run or (is_shared and self._has_learned(seat, start))
            self.rehearsal = rehearsal_for(match, seat) if is_shared else None
            self._is_reviewing &= not self.rehearsal
        self._settle()

    def take_back(self) -> None:
        """Take back the viewer's last move or, behind the curtain, which stays, the undoer's."""
        seat = self.undoer if self.viewer is None else self.viewer
        if self.sitting.open_hands and self.undoer is not None:
            seat = self.undoer
        if seat is None:
            raise IllegalMove("there is no move to take back")
        if self.rehearsal and self.rehearsal.moves:
            self.rehearsal.match.take_back(seat)
            self._before[seat] = self._now(seat)
            return
        self.sitting.play(seat, None)
        self._plans.drop(seat)
        self.rehearsal = None
        self._is_reviewing, self._pauses, self._last_person = False, [], None
        self.chance = self._speaker = None
        self._told = self.sitting.match.log_length
        self._before = {s: v for s, v in self._before.items() if v.log_length <= self._told}
        self._before[seat] = self._now(seat)
        if not self.sitting.is_shared:
            self._settle()

    def go_on(self) -> None:
        """The pause has been seen, the review is done, or the next person is at the keyboard."""
        match self.stage:
            case Awaiting.PAUSE if self._pauses[0].is_turning:
                self._pauses[0].turned += 1
            case Awaiting.PAUSE:
                self._before[self.viewer] = self._pauses.pop(0).view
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

    def _rehearse(self, rehearsal: Rehearsal, move: Move) -> None:
        self._before[rehearsal.seat] = self._now(rehearsal.seat)
        rehearsal.match.play(rehearsal.seat, move)
        if rehearsal.is_over:
            self._plans.keep(rehearsal)
            self.rehearsal = None
            self._before[rehearsal.seat] = self._now(rehearsal.seat)
        self._settle()

    def _settle(self) -> None:
        self._plans.play_due()
        sitting = self.sitting
        self._pauses += pauses_since(
            sitting, None if sitting.is_shared else self.viewer, self._told
        )
        self._told = sitting.match.log_length
        if self._pauses:
            self._is_reviewing = False
        self.chance = chance_at(sitting) if self._speaker is None else None
        if sitting.is_shared and self.stage not in (Awaiting.TURN, Awaiting.REVIEW):
            self.viewer = None
        elif self.stage is Awaiting.CURTAIN:  # With open hands there is none.
            self.viewer = self.next_person

    def _now(self, seat: int | None) -> View:
        match = self.match
        return (match if self.rehearsal else self.sitting).view(seat, match.log_length)

    def _has_learned(self, seat: int, since: int) -> bool:
        """Whether a seat has just been dealt or shown a card that the room has not seen."""
        own, public = (self.sitting.match.view(each, since).log for each in (seat, None))
        return any(
            mine["kind"] == "show" or (mine.get("top") and any(mine["cards"]))
            for mine, theirs in zip(own, public, strict=True)
            if mine != theirs
        )
