"""A match as the server holds it. Each change gives a new one, which stands once it is stored.

All that runs a game's code is done on the new one, before anyone else can see it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import attrs
import msgspec

from tablekit import IllegalMove, Match, Result
from tablekit.core.internal import DECLINE, QuietQuestion, Showing, allows, sealed_round, views_for
from tablekit.core.players import Player
from tablekit.display.faces import Cast
from tablekit.display.scene.scenes import Scenes
from tablekit.driver.driver import Driver
from tablekit.driver.playtest import Observer
from tablekit.driver.series import Series
from tablekit.web.rooms.controls import Known, caught_up
from tablekit.web.rooms.moments import PlacedRemark, SceneAndLog, moments_of
from tablekit.web.storage.store import Outcome, Remark, StoredMatch, StoredStep

Viewing = tuple[int | None, int, bool]
"""A viewer's seat, the entry from which it is told the log, and if that is news, with pauses."""


class TakenStep(NamedTuple):
    """A move or a take-back, and who was playing."""

    stored: StoredStep
    players: tuple[Player, ...]


class Revision(NamedTuple):
    """A change that everyone may know of, with the first entry that it added or altered."""

    changed_from: int
    request: tuple[int, str] | None
    """However many steps a request takes, it is one revision, or they would tell what it was."""


class Audience(NamedTuple):
    """Whom a match is prepared for."""

    holders: Collection[int]
    """The seats that people hold."""
    viewers: Collection[int | None]
    """The seats that are connected, and None if anyone is watching."""
    needs_lists: bool
    """Whether any of them speaks protocol 1."""


@attrs.define(eq=False, on_setattr=attrs.setters.NO_OP)
class LiveMatch:
    """The `number`th match of a table. Entries of its log are numbered as they are shown."""

    number: int
    driver: Driver
    showing: Showing
    _scenes: Scenes
    """Its copies share it, until a seat changes hands."""
    steps: list[TakenStep]
    _revisions: list[Revision]
    remarks: tuple[PlacedRemark, ...]
    _faced_since: tuple[int, ...]
    """For each seat, the revision since which it has faced the same decision."""
    controls: dict[int, Known] = attrs.field(factory=dict)
    observer: Observer | None = None
    """Its copies share it. There is none while stored steps are replayed."""
    shown: dict[Viewing, Sequence[SceneAndLog]] = attrs.field(factory=dict, init=False)
    """The moments that are ready to send. They can be worked out again for anyone who is late."""
    error: Exception | None = attrs.field(default=None, init=False)
    """What the game's code raised when it was asked what to show."""

    @classmethod
    def begin(cls, number: int, driver: Driver) -> Self:
        """The match before its first move."""
        driver.match.pauses(None)  # A match keeps its pauses from when it is first asked for them.
        showing, seats = Showing(driver.match).caught_up(driver.match), driver.game.seats
        return cls(number, driver, showing, _scenes_of(driver), [], [], (), (0,) * seats)

    @property
    def match(self) -> Match:
        """The engine's match, which may have run on. People are told only of `showing`."""
        return self.driver.match

    @property
    def question(self) -> QuietQuestion | None:
        """The quiet question that is on show, if one is."""
        return self.showing.question

    @property
    def result(self) -> Result | None:
        """How it ended, once that is shown."""
        return None if self.question else self.match.result

    @property
    def series(self) -> Series:
        """The score of its series, as it is shown."""
        series = self.driver.series
        return attrs.evolve(series, results=self.driver.earlier) if self.question else series

    @property
    def waited_for(self) -> tuple[int, ...]:
        """The seats that everyone may know the table to be waiting for."""
        return self.question.seats if self.question else self.match.to_act

    @property
    def cast(self) -> Cast:
        """The players' names and colours."""
        return self._scenes.cast

    @property
    def revision(self) -> int:
        """How many changes everyone has been told of."""
        return len(self._revisions)

    @property
    def first(self) -> int:
        """The number at this table of its series' first match."""
        return self.number - len(self.driver.earlier)

    @property
    def outcome(self) -> Outcome | None:
        """How it ended, if it has."""
        if not (result := self.result):
            return None
        title, names = self.driver.game.title, self.cast.names
        ending = result.winners, result.scores, result.draw, self.driver.over
        return Outcome(title, names, *ending, self.driver.take_backs)

    def turn(self, seat: int) -> str:
        """Names the decision that a seat faces. What others choose at the same time leaves it."""
        return f"{self.number}.{self._faced_since[seat]}"

    def facing_anew(self, revision: int) -> list[int]:
        """The seats whose turn has changed since a revision."""
        return [seat for seat, since in enumerate(self._faced_since) if since > revision]

    def has_done(self, seat: int, request: str) -> bool:
        """Whether a seat's request has been carried out."""
        steps = (each.stored for each in reversed(self.steps))
        return any(step.request == request and step.seat == seat for step in steps)

    def changed_since(self, revision: int) -> int:
        """The first entry of the log that is not as it was at an earlier revision."""
        firsts = [each.changed_from for each in self._revisions[revision:]]
        return min(firsts) if firsts else self.showing.match.log_length

    def match_for(self, seat: int) -> Match:
        """Where a seat's controls come from: the scene on show, unless it has a real choice."""
        return self.showing.match_for(self.match, seat)

    def moments(self, viewing: Viewing) -> Sequence[SceneAndLog]:
        """What a viewer is shown."""
        seat, first, is_news = viewing
        views = views_for(self.showing.match, [seat], first, is_news)
        return moments_of(self.showing.match, views, self._scenes, self.remarks)[0]

    def copy(self) -> "LiveMatch":
        """One to change."""
        driver, steps, revisions = self.driver.copy(), self.steps.copy(), self._revisions.copy()
        shared = self.remarks, self._faced_since, self.controls, self.observer
        showing = self.showing
        if showing.match is self.match:
            showing = attrs.evolve(showing, match=driver.match)
        return LiveMatch(self.number, driver, showing, self._scenes, steps, revisions, *shared)

    def observed(self) -> Self:
        """From now on, keep a note with each step of how it came about."""
        self.observer = Observer(sums_up=False).start(self.driver)
        return self

    def replaying(self, stored: StoredMatch) -> Iterator[None]:
        """Go through what was stored, stopping at the start and after each change."""
        remarks = defaultdict(list)
        for remark in stored.remarks:
            remarks[remark.revision].append(remark)
        for step, following in pairwise((None, *stored.steps, None)):
            if step:
                self._catch_up()
                self._step(*step, is_recorded=True)
            for remark in remarks[len(self.steps)]:
                self.remark(remark.text, remark.seat, Player(remark.name, remark.bot))
            if (request := _request_of(step)) and request == _request_of(following):
                continue  # They are steps of one request.
            yield
            while self.showing.is_behind(self.match) and self.revision != stored.held_at:
                self._show(self.showing.closed(self.match))
                yield

    def apply(self, seat: int, move: str | None, request: str = "") -> None:
        """Make a move, or with None take one back, or else raise IllegalMove."""
        match, question = self.match_for(seat), self.question
        if move is None:
            self.showing.check_take_back(self.match, seat)
        elif question and match is not self.match:
            is_in_time = move == DECLINE and seat in question.seats  # The table may have passed.
            if is_in_time or match.parse(seat, move) is DECLINE:
                self._show(self.showing.heard(self.match, seat))
                return
            self._catch_up()  # The seat resigns.
            if self.result:
                return
        self._step(seat, move, request)

    def rearrange(self, seat: int, moves: Sequence[str], request: str) -> None:
        """Make a seat's open moves these: some or all of them, in any order."""
        made: list[str] = list(self.match_for(seat).open_moves(seat))
        if Counter(moves) - Counter(made):
            raise IllegalMove("only moves that you can still take back can be rearranged")
        # In secret all go back, or the others' logs would tell which was the first to change.
        is_whole = made != list(moves) and sealed_round(self.match) is not None
        while made != list(moves[: len(made)]) or (made and is_whole):
            self.apply(seat, None, request)
            made.pop()
        for move in moves[len(made) :]:
            self.apply(seat, move, request)
            if not self.match_for(seat).open_moves(seat):
                break  # It has shown something, which a refusal of the rest would let out for free.

    def spare(self, audience: Audience) -> None:
        """Pass for a person who has no answer, if there is nobody to keep that from."""
        if self.question and len(people := self.driver.people) == 1:
            seat, is_alone = people[0], set(audience.viewers) <= set(people)
            while is_alone and self.question and seat in self.showing.waiting:
                if seat in self.question.posed.able:
                    return
                self.apply(seat, DECLINE)

    def remark(self, text: str, seat: int, player: Player | None = None) -> None:
        """Put a line about a seat in the log, and hand the seat over if a player is given."""
        player, before = player or self.driver.players[seat], self.cast.names
        self.driver.hand_over(seat, player)
        self._scenes = _scenes_of(self.driver)
        remark = Remark(len(self.steps), text, seat, player.name, player.bot)
        self.remarks += (PlacedRemark(self.showing.match.log_length, remark, before),)

    def prepared(self, audience: Audience, since: int, is_news: bool = True) -> Self:
        """Have ready what will be sent. The log has changed from an entry on."""
        before, self.controls = {} if self.question else self.controls, {}
        try:
            viewers = [*audience.viewers]
            seats = viewers + [seat for seat in audience.holders if seat not in viewers]
            views = views_for(self.showing.match, seats, since, is_news)
            for seat in audience.holders:
                now = self.match_for(seat), views[-1][seats.index(seat)], self.turn(seat), self.cast
                self.controls[seat] = caught_up(before.get(seat), *now, audience.needs_lists)
            views = [each[: len(viewers)] for each in views]
            shown = moments_of(self.showing.match, views, self._scenes, self.remarks)
            for viewer, moments in zip(viewers, shown, strict=True):
                self.shown[viewer, since, is_news] = moments
        except Exception as error:
            self.error = error
        return self

    def _step(
        self,
        seat: int,
        move: str | None,
        request: str,
        note: str | None = None,
        is_recorded: bool = False,
    ) -> None:
        match, question, together = self.match, self.question, sealed_round(self.match)
        if match.result and move is not None:
            raise IllegalMove("the match is over")
        if move is not None and not allows(match, seat, move):
            move = str(match.parse(seat, move))
        self.driver.apply(seat, move, is_recorded=is_recorded)
        if self.observer and (noted := self.observer.note(self.driver, seat, bool(request))):
            note = msgspec.json.encode(noted).decode()
        stored = StoredStep(seat, move and str(move), request, note)
        self.steps.append(TakenStep(stored, self.driver.players))
        if question and move is not None:
            self._show(self.showing.after(match, seat, move))
            return
        since = self.showing.number_of(self.driver.changed_from)
        if move is None:
            self.showing = self.showing.rewound(match, self.driver.changed_from)
            self.remarks = tuple(each._replace(at=min(each.at, since)) for each in self.remarks)
        else:
            self.showing = self.showing.caught_up(match)
        is_private = together is not None and sealed_round(match) == together
        facing = [seat] if is_private and not (question or self.question) else None
        self._revise(since, _request_of(stored), facing)

    def _catch_up(self) -> None:
        while self.showing.is_behind(self.match):
            self._show(self.showing.closed(self.match))

    def _show(self, showing: Showing) -> None:
        """Go on from a question, which is a change only once it has closed."""
        before, self.showing = self.showing, showing
        if showing.question is not before.question:
            self._revise(before.match.log_length, None, None)
            if self.observer:  # Nobody could think about what was not yet shown.
                self.observer.start(self.driver)

    def _revise(self, since: int, request: tuple[int, str] | None, seats: list[int] | None) -> None:
        """Note a change, after which some seats, or with None all, face a new decision."""
        if request and self._revisions and self._revisions[-1].request == request:
            since = min(since, self._revisions.pop().changed_from)
        self._revisions.append(Revision(since, request))
        self._faced_since = tuple(
            self.revision if seats is None or seat in seats else faced
            for seat, faced in enumerate(self._faced_since)
        )


def _request_of(step: StoredStep | None) -> tuple[int, str] | None:
    return (step.seat, step.request) if step and step.request else None


def _scenes_of(driver: Driver) -> Scenes:
    return Scenes(Cast.of(driver.game, [player.name for player in driver.players]))
