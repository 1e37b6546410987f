"""Whose side of the table is on the screen, and what everyone is waiting for."""

import time
from collections.abc import Callable, Sequence
from enum import Enum, auto

import attrs

from tablekit import IllegalMove, Match, Move, View
from tablekit.bots.turn import stuck
from tablekit.core.internal import DECLINE, knowledge
from tablekit.display.choosing.controls import Controls, controls_of
from tablekit.display.choosing.forced import is_forced_to_pass
from tablekit.driver.jobs import time_to_speak
from tablekit.terminal.session import record
from tablekit.terminal.session.moments import Moment, moment_of
from tablekit.terminal.session.out_of_turn import Chance, RoomReply, chance_at
from tablekit.terminal.session.pauses import Pause, pauses_since
from tablekit.terminal.session.rehearsal import Rehearsal, play_due, rehearsal_for
from tablekit.terminal.session.sitting import Sitting
from tablekit.terminal.session.typed_lines import moves_in

_LEAST_PACE = 0.05
"""Seconds that bots take over a question, however quick they have been."""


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


class Session:
    """Runs a sitting's match at one keyboard. `viewer` is the seat whose secrets may be shown.

    With several people it is None, a spectator, except while one of them holds the keyboard.
    Bots wait until no person is to act, so choices made at the same time stay open to change.
    A script gives its lines in the order in which the game asks for them, so if the input
    `is_scripted`, nobody chooses ahead and no question is put to the whole room.
    """

    def __init__(self, sitting: Sitting, *, is_scripted: bool = False) -> None:
        self.sitting, self.cast, self._is_scripted = sitting, sitting.cast, is_scripted
        sitting.show(is_scripted)
        people, match = sitting.driver.people, sitting.shown
        self.viewer = None if sitting.is_shared else next(iter(people), None)
        self.rehearsal: Rehearsal | None = None
        """While the viewer is choosing ahead, the match in which they do so."""
        self._plans: dict[int, Rehearsal] = {}
        """Answers given ahead, by seat. They are in no save, so a resumed match asks again."""
        self.to_beat = record.to_beat(sitting.driver)
        self._told = match.log_length if sitting.match.history else 0
        """How much of the log has been searched for pauses."""
        self._whispered = dict.fromkeys(people, self._told)
        """The same for what each person alone is shown, if they share the screen."""
        self._pauses: list[Pause] = []
        viewers = [None, *people] if sitting.match.history else []
        self._before = {viewer: self._now(viewer) for viewer in viewers}
        """What each viewer saw before the news."""
        self._last_person: int | None = None
        self._is_reviewing = False
        self.chance: Chance | None = None
        self._speaker: int | None = None
        self._thoughts: list[float] = []
        """How long each ordinary move took a bot to choose."""
        self._settle()

    @property
    def match(self) -> Match:
        """The match in which the viewer chooses."""
        return self.rehearsal.match if self.rehearsal else self.sitting.match_for(self.viewer)

    @property
    def shown(self) -> Match:
        """The match on the screen."""
        return self.rehearsal.match if self.rehearsal else self.sitting.shown

    @property
    def pause(self) -> Pause | None:
        """What everyone is looking at before play goes on."""
        return self._pauses[0] if self._pauses else None

    @property
    def goes_on_by_itself(self) -> bool:
        """Whether the pause waits for no key: it is brief, or no person is left in the match."""
        pause, people = self._pauses[0], self.sitting.driver.people
        is_out = {*pause.view.playing, *self._now(None).playing}.isdisjoint(people)
        is_unwatched = (is_out and not self.match.result) or not people
        return pause.is_turning or pause.is_brief or is_unwatched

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
        is_next = self.viewer == self.next_person or not self._is_scripted
        if self.viewer in match.to_act and is_next:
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
        return last if last is not None and self.sitting.match_for(last).open_moves(last) else None

    def moment(self) -> Moment:
        """What is on the table."""
        before = self._before.get(self.viewer)
        if pause := self.pause:
            turned = pause.turned if pause.is_turning else None
            return moment_of(self.shown, pause.view, before, self.cast, True, pause.line, turned)
        moment = moment_of(self.shown, self._now(self.viewer), before, self.cast)
        made_up = self.rehearsal.made_up if self.rehearsal else ()
        return attrs.evolve(moment, lines=tuple(x for x in moment.lines if x.index not in made_up))

    def controls(self) -> Controls:
        """All that the viewer can do or change."""
        if self.viewer is None or self.stage not in (Awaiting.TURN, Awaiting.REVIEW):
            return Controls("", (), ())
        if self.stage is Awaiting.TURN and not self.match.legal_moves(self.viewer):
            raise stuck(self.match, self.viewer)
        return controls_of(self.match, self.viewer, self.cast)

    def thinking(self) -> Callable[[], list[Move]]:
        """The bots' next moves or else a hint for the viewer, as work for any thread."""
        is_a_bot, sitting = self.stage is Awaiting.BOT, self.sitting
        if is_a_bot and sitting.question:
            return self._answering()
        if not is_a_bot and sitting.match_for(self.viewer) is not sitting.match:
            return lambda: [DECLINE]
        seat = sitting.driver.bot_to_act() if is_a_bot else self.viewer
        assert seat is not None, "somebody is to move"
        job = sitting.driver.job(seat)
        job = (attrs.evolve(job, match=self.match) if self.rehearsal else job).detached()
        batch = max((each.batch for each in self.controls().actions), default=0)

        def think() -> list[Move]:
            began, moves = time.monotonic(), [job()]
            if is_a_bot:
                self._thoughts.append(time.monotonic() - began)
            while len(moves) < batch:
                job.match.play(seat, moves[-1])
                moves.append(job())
            return moves

        return think

    def play_bots(self, moves: Sequence[Move]) -> None:
        """Make the moves that the bots have thought of. At a question, the rest of them pass."""
        sitting, question = self.sitting, self.sitting.question
        for move in moves:
            seat = sitting.driver.bot_to_act()
            assert seat is not None, "it has thought of a move"
            self.play(seat, move)
        while question and sitting.question is question:
            self.play(sitting.shown.to_act[0], DECLINE)

    def enter(self, line: str) -> None:
        """Take a typed line, which is the room's reply or the viewer's moves."""
        if self.stage is Awaiting.ANYONE and self.chance:
            self.reply(self.chance.reply_in(line))
        else:
            self.make([line], names=self.cast.names)

    def make(self, lines: Sequence[str], undo: int = 0, names: Sequence[str] = ()) -> None:
        """Make the viewer's moves in place of their last `undo`: all or, with IllegalMove, none.

        Lines that a person has typed come with the players' `names`.
        """
        seat, trial = self.viewer, self.match.copy()
        if seat is None:
            raise IllegalMove("it is not your turn")
        if self.sitting.question and self.match is self.shown:  # It cannot be played on.
            self.play(seat, self.match.parse(seat, " ".join(lines).removeprefix("/")))
            return
        old = [*trial.open_moves(seat)[-undo:]] if undo else []
        while old and lines and old[0] == lines[0]:
            old, lines = old[1:], lines[1:]
        for _ in old:
            trial.take_back(seat)
        moves: list[Move] = []
        for typed in lines:
            if moves and not trial.open_moves(seat):
                raise IllegalMove("that would settle your choices before the last is made")
            for move in moves_in(trial, seat, typed, names):
                moves.append(move)
                trial.play(seat, move)
        for _ in old:
            self.take_back()
        for move in moves:
            self.play(seat, move, is_confirmed=len(lines) > 1 and not undo)

    def refused(self, tried: str, reason: str) -> str:
        """Note a refusal for the report of playtests, and give the words to show for it."""
        if tried and self.viewer is not None:
            self.sitting.observer.refused(self.viewer, tried, reason)
        return f"Not allowed: {reason.rstrip('.')}."

    def reply(self, reply: RoomReply) -> None:
        """Take what the room says to a question, or raise IllegalMove."""
        sitting, seat = self.sitting, reply.seat
        match = sitting.match_for(seat)
        if seat is None:
            asked = [each for each in match.to_act if each in sitting.driver.people]
            if any(DECLINE not in sitting.match_for(each).legal_moves(each) for each in asked):
                raise IllegalMove("one of you has an answer, and must give it")
            for each in asked:
                self.play(each, DECLINE)
        elif seat not in match.to_act:
            raise IllegalMove(f"{self.cast.names[seat]} has no answer to give")
        elif reply.move:
            self.play(seat, match.parse(seat, reply.move))
        else:
            self._speaker = seat
            self._settle()

    def play(self, seat: int, move: Move, *, is_confirmed: bool = False) -> None:
        """Make a legal move, for the viewer or a bot. A confirmed run needs no last look."""
        if self.rehearsal:
            self._rehearse(self.rehearsal, move)
            return
        sitting, people, question = self.sitting, self.sitting.driver.people, self.sitting.question
        is_person, is_together = seat in people, len(sitting.shown.to_act) > 1
        if is_person or not people:
            self._before |= {each: self._now(each) for each in {self.viewer, None}}
        start = sitting.shown.log_length
        sitting.play(seat, move)
        # An offer to undo it would tell the room that it was a real choice.
        is_telling = question and question.posed.is_telling
        is_quiet = question and is_telling and (move is DECLINE or question.posed.is_sealed)
        self._last_person, self._speaker = seat if is_person and not is_quiet else None, None
        if seat == self.viewer and seat not in sitting.shown.to_act:
            match, is_shared = sitting.match_for(seat), sitting.is_shared
            has_run = is_together and len(match.open_moves(seat)) > 1 and not is_confirmed
            self._is_reviewing = has_run or (is_shared and self._has_learned(seat, start))
            if is_shared and not (self._is_scripted or sitting.question):
                self.rehearsal = rehearsal_for(match, seat)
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
        self._plans.pop(seat, None)
        self.rehearsal = None
        self._is_reviewing, self._pauses, self._last_person = False, [], None
        self.chance = self._speaker = None
        self._told = self.sitting.shown.log_length
        self._whispered = {each: min(at, self._told) for each, at in self._whispered.items()}
        self._before = {s: v for s, v in self._before.items() if v.log_length <= self._told}
        self._before[seat] = self._now(seat)
        if not self.sitting.is_shared:
            self._settle(may_pass=False)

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

    def next_match(self) -> "Session":
        """Deal the next match of the series, and give its session."""
        self.sitting.driver.next_match()
        return Session(self.sitting, is_scripted=self._is_scripted)

    def is_out_of_sight(self) -> bool:
        """Whether the next bot's move is one of several secret ones, with nothing to watch."""
        match = self.sitting.shown
        log = match.view(None, match.log_length - 20).log
        last = next((each for each in reversed(log) if each["kind"] in ("play", "step")), {})
        return len(match.to_act) > 1 or (last.get("seat") in match.to_act and not last["move"])

    def _answering(self) -> Callable[[], list[Move]]:
        """The bots' answers and passes, in a time that does not tell whether any could answer."""
        showing, match = self.sitting.showing, self.sitting.match
        for seat in match.to_act:
            knowledge(match, seat)  # Kept up here, or each copy would read the whole log.
        driver, seconds = self.sitting.driver.copy(), time_to_speak(self._thoughts, _LEAST_PACE)

        def think() -> list[Move]:
            assert showing, "it has the question"
            due, moves = time.monotonic() + seconds, []
            while not showing.is_behind(driver.match) and (seat := driver.bot_to_act()) is not None:
                moves.append(driver.job(seat)())
                driver.apply(seat, moves[-1])
            time.sleep(max(due - time.monotonic(), 0))
            return moves

        return think

    def _rehearse(self, rehearsal: Rehearsal, move: Move) -> None:
        self._before[rehearsal.seat] = self._now(rehearsal.seat)
        rehearsal.match.play(rehearsal.seat, move)
        if rehearsal.is_over:
            self._plans[rehearsal.seat] = rehearsal
            self.rehearsal = None
            self._before[rehearsal.seat] = self._now(rehearsal.seat)
        self._settle()

    def _settle(self, may_pass: bool = True) -> None:
        sitting, viewer = self.sitting, None if self.sitting.is_shared else self.viewer
        play_due(sitting, self._plans)
        self._pauses += pauses_since(sitting, viewer, self._told)
        self._told = sitting.shown.log_length
        if sitting.is_shared and self.viewer is not None:
            own = pauses_since(sitting, self.viewer, self._whispered[self.viewer])
            self._pauses[:0] = [pause for pause in own if pause.is_private]
            self._whispered[self.viewer] = self._told
        if self._pauses:
            self._is_reviewing = False
        is_for_the_room = self._speaker is None and not self._is_scripted
        self.chance = chance_at(sitting) if is_for_the_room else None
        is_private = self.pause and self.pause.is_private
        if sitting.is_shared and not (is_private or self.stage in (Awaiting.TURN, Awaiting.REVIEW)):
            self.viewer = None
        elif self.stage is Awaiting.CURTAIN:  # With open hands there is none.
            self.viewer = self.next_person
        if may_pass and not (self._is_scripted or self.rehearsal):
            self._pass_if_forced()

    def _pass_if_forced(self) -> None:
        seat = self.next_person
        match = self.sitting.match_for(seat)
        if self.stage in (Awaiting.TURN, Awaiting.CURTAIN) and seat is not None:
            controls = controls_of(match, seat, self.cast)
            if is_forced_to_pass(match, seat, controls, self.sitting.driver.people):
                self.play(seat, match.legal_moves(seat)[0])

    def _now(self, seat: int | None) -> View:
        match = self.shown
        return (match if self.rehearsal else self.sitting).view(seat, match.log_length)

    def _has_learned(self, seat: int, since: int) -> bool:
        """Whether a seat has just been dealt or shown a card that the room has not seen."""
        own, public = (self.sitting.shown.view(each, since).log for each in (seat, None))
        return any(
            mine["kind"] == "show" or (mine.get("top") and any(mine["cards"]))
            for mine, theirs in zip(own, public, strict=True)
            if mine != theirs
        )
