"""A match as the server holds it. Each change gives a new one, which stands once it is stored.

All that runs a game's code is done on the new one, before anyone else can see it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple, Self

import attrs
import msgspec

from tablekit.core.errors import IllegalMove
from tablekit.core.internal import allows, open_question, sealed_round
from tablekit.core.play.match import Match
from tablekit.core.players import Player
from tablekit.display.faces import Cast
from tablekit.display.scene.scenes import Scenes
from tablekit.driver.driver import Driver
from tablekit.driver.playtest import Observer
from tablekit.web.rooms.controls import Known, caught_up
from tablekit.web.rooms.moments import SceneAndLog, discreet_views, moments_of
from tablekit.web.storage.store import Outcome, Remark, StoredMatch, StoredStep

Viewing = tuple[int | None, int, bool]
"""A viewer's seat, the entry from which it is told the log, and if that is news, with pauses."""


class Revision(NamedTuple):
    """A step, with the first entry of the log that it added or altered, and who was playing."""

    stored: StoredStep
    changed_from: int
    players: tuple[Player, ...]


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
    """The `number`th match of a table."""

    number: int
    driver: Driver
    _scenes: Scenes
    """Its copies share it, until a seat changes hands."""
    steps: list[Revision]
    remarks: tuple[tuple[int, Remark], ...]
    """Each with the entry of the log before which it stands."""
    _faced_since: tuple[int, ...]
    """For each seat, the revision since which it has faced the same decision."""
    controls: dict[int, Known] = attrs.field(factory=dict)
    observer: Observer | None = None
    """Its copies share it. There is none while stored steps are replayed."""
    shown: dict[Viewing, Sequence[SceneAndLog]] = attrs.field(factory=dict, init=False)
    """The moments that have been worked out."""
    compared: dict[Any, Any] = attrs.field(factory=dict, init=False)
    """Where its connections keep the differences that they have found between scenes."""
    error: Exception | None = attrs.field(default=None, init=False)
    """What the game's code raised when it was asked what to show."""

    @classmethod
    def begin(cls, number: int, driver: Driver) -> Self:
        """The match before its first move."""
        driver.match.pauses(None)  # A match keeps its pauses from when it is first asked for them.
        return cls(number, driver, _scenes_of(driver), [], (), (0,) * driver.game.seats)

    @property
    def match(self) -> Match:
        """The engine's match."""
        return self.driver.match

    @property
    def cast(self) -> Cast:
        """The players' names and colours."""
        return self._scenes.cast

    @property
    def revision(self) -> int:
        """How many steps there have been."""
        return len(self.steps)

    @property
    def first(self) -> int:
        """The number at this table of its series' first match."""
        return self.number - len(self.driver.earlier)

    @property
    def outcome(self) -> Outcome | None:
        """How it ended, if it has."""
        if not (result := self.match.result):
            return None
        title, names = self.driver.game.title, self.cast.names
        return Outcome(title, names, result.winners, result.scores, result.draw, self.driver.over)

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
        firsts = [step.changed_from for step in self.steps[revision:]]
        return min(firsts) if firsts else self.match.log_length

    def moments(self, viewing: Viewing) -> Sequence[SceneAndLog]:
        """What a viewer is shown."""
        seat, first, is_news = viewing
        views = discreet_views(self.match, [seat], first, is_news)
        return moments_of(views, self.driver, self._scenes, self.remarks)[0]

    def forget(self) -> None:
        """Let go of what was ready to send. It can be worked out again for anyone who is late."""
        self.shown, self.compared = {}, {}

    def copy(self) -> "LiveMatch":
        """One to change."""
        driver, steps = self.driver.copy(), self.steps.copy()
        shared = self.remarks, self._faced_since, self.controls, self.observer
        return LiveMatch(self.number, driver, self._scenes, steps, *shared)

    def observed(self) -> Self:
        """From now on, keep a note with each step of how it came about."""
        self.observer = Observer(sums_up=False).start(self.driver)
        return self

    def replaying(self, stored: StoredMatch) -> Iterator[None]:
        """Go through what was stored, stopping at the start and after each step."""
        remarks = defaultdict(list)
        for remark in stored.remarks:
            remarks[remark.revision].append(remark)
        for step in (None, *stored.steps):
            if step:
                self.apply(*step, is_recorded=True)
            for remark in remarks[self.revision]:
                self.remark(remark.text, remark.seat, Player(remark.name, remark.bot))
            yield

    def apply(
        self,
        seat: int,
        move: str | None,
        request: str = "",
        note: str | None = None,
        *,
        is_recorded: bool = False,
    ) -> None:
        """Make a move, or with None take one back, or else raise IllegalMove."""
        match, together = self.match, _together(self.match)
        if match.result:
            raise IllegalMove("the match is over")
        if move is not None and not allows(match, seat, move):
            move = str(match.parse(seat, move))
        self.driver.apply(seat, move, is_recorded=is_recorded)
        since = self.driver.changed_from
        if self.observer and (noted := self.observer.note(self.driver, seat, bool(request))):
            note = msgspec.json.encode(noted).decode()
        step = StoredStep(seat, move and str(move), request, note)
        self.steps.append(Revision(step, since, self.driver.players))
        if move is None:
            self.remarks = tuple((min(at, since), remark) for at, remark in self.remarks)
        is_private = together is not None and _together(match) == together
        self._faced_since = tuple(
            faced if is_private and other != seat else self.revision
            for other, faced in enumerate(self._faced_since)
        )

    def rearrange(self, seat: int, moves: Sequence[str], request: str) -> None:
        """Make a seat's open moves these: some or all of them, in any order."""
        made: list[str] = list(self.match.open_moves(seat))
        if Counter(moves) - Counter(made):
            raise IllegalMove("only moves that you can still take back can be rearranged")
        while made != list(moves[: len(made)]):
            self.apply(seat, None, request)
            made.pop()
        for move in moves[len(made) :]:
            self.apply(seat, move, request)
            if not self.match.open_moves(seat):
                break  # It has shown something, which a refusal of the rest would let out for free.

    def remark(self, text: str, seat: int, player: Player | None = None) -> None:
        """Put a line about a seat in the log, and hand the seat over if a player is given."""
        player = player or self.driver.players[seat]
        self.driver.hand_over(seat, player)
        self._scenes = _scenes_of(self.driver)
        remark = Remark(self.revision, text, seat, player.name, player.bot)
        self.remarks += ((self.match.log_length, remark),)

    def prepared(self, audience: Audience, since: int, is_news: bool = True) -> Self:
        """Have ready what will be sent. The log has changed from an entry on."""
        before, self.controls = self.controls, {}
        try:
            viewers = [*audience.viewers]
            seats = viewers + [seat for seat in audience.holders if seat not in viewers]
            views = discreet_views(self.match, seats, since, is_news)
            for seat in audience.holders:
                now = self.match, views[-1][seats.index(seat)], self.turn(seat), self.cast
                self.controls[seat] = caught_up(before.get(seat), *now, audience.needs_lists)
            views = [each[: len(viewers)] for each in views]
            shown = moments_of(views, self.driver, self._scenes, self.remarks)
            for viewer, moments in zip(viewers, shown, strict=True):
                self.shown[viewer, since, is_news] = moments
        except Exception as error:
            self.error = error
        return self


def _scenes_of(driver: Driver) -> Scenes:
    return Scenes(Cast.of(driver.game, [player.name for player in driver.players]))


def _together(match: Match) -> int | None:
    """Tells one time from the next at which several seats choose, or may speak, at once."""
    chance = open_question(match)
    return sealed_round(match) if chance is None else chance
