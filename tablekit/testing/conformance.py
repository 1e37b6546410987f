"""Running the checks on a game, and reporting each by itself."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from tablekit import Game, Match, TablekitError
from tablekit.core.internal import allows, is_retold, rulebook
from tablekit.display.looks import check_looks
from tablekit.loading.discovery import Source, find
from tablekit.loading.loader import load
from tablekit.loading.slips import slips_in
from tablekit.testing import moments, repeats
from tablekit.testing.explorer import Explorer
from tablekit.testing.play import MOST_MOVES, play_through
from tablekit.testing.promises import CheckFailed, Verdicts, blaming, broken
from tablekit.testing.remarks import Reach, remarks
from tablekit.testing.spectator import FINDERS

# The work of a whole run, shared among the seat counts. It is counted in moves and not in
# seconds, so that a run is the same on every machine.
_MOVES, _MATCHES = 16_000, 400
_STUDIED_MOVES, _STUDIED_MATCHES = 1_400, 16
_CLOSE_LOOKS, _ROUGH_LOOKS = 16, 5
_PLAYOUTS = 2
_REOPENED = 4
_PLAYING = 0.7
"""About this share of the time goes before the close looks."""
_LONG_MATCH = 1_500
"""Of a longer one, only so many moves are studied."""
_ROUGH = (
    "In the middle of its questions, bots seldom find a deal that fits all that they have seen. "
    "An effect that is split into steps is easier on them."
)


def check(
    game: Source,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    house_rules: Iterable[Source] = (),
    *,
    seed: int = 0,
    matches: int | None = None,
) -> None:
    """Run the checks of `tablekit check`, and raise CheckFailed if any fails.

    They run at every seat count, unless `seats` names one, on seeds from `seed` up. By default
    they take a few seconds; `matches` plays that many at each seat count, and studies them all.
    """
    __tracebackhide__ = True
    for _ in checking(game, seats, options or {}, list(house_rules), seed, matches):
        pass


def checking(
    source: Source,
    seats: int | None,
    options: Mapping[str, Any],
    house_rules: list[Source],
    seed: int,
    matches: int | None,
    on_progress: Callable[[float], object] = lambda share: None,
) -> Iterator["Trial"]:
    """`check`, giving each seat count's trial as it passes, and word of the share that is done."""
    __tracebackhide__ = True
    about = find(source).game
    counts, reach = about.seats if seats is None else (seats,), Reach()
    can_reopen = all(isinstance(each, str | Path) for each in (source, *house_rules))
    for done, count in enumerate(counts):
        trial = Trial(load(source, count, options, house_rules), reach)
        if slips := [*slips_in(rulebook(trial.game))]:
            lines = [f"{about.name} has a slip in its code:", *slips]
            raise CheckFailed("\n  ".join(lines), "code", seed, None)
        check_looks(trial.game)
        for share in trial.run(seed, matches, 1 / len(counts), can_reopen and count == counts[-1]):
            on_progress((done + share) / len(counts))
        if trial.verdicts.broken:
            raise trial.verdicts.report()
        yield trial


class Trial:
    """The checks of a game at one seat count. One that fails does not stop the others."""

    def __init__(self, game: Game, reach: Reach) -> None:
        self.game, self.reach, self.explorer = game, reach, Explorer(game)
        self.verdicts, self.played, self.moves = Verdicts(), 0, 0
        self.studied: list[Match] = []
        self.remarks: list[str] = []
        self._retold: list[bool] = []
        self._longest = 0

    def run(self, seed: int, matches: int | None, share: float, reopen: bool) -> Iterator[float]:
        """Run them, giving now and then the share that is done."""

        def spent(most_matches: int, most_moves: int) -> float:
            usual = max(self.played / most_matches, self.moves / most_moves) / share
            return self.played / matches if matches else usual

        trying, faults = self.verdicts.trying, self.verdicts.broken.keys()
        self.reach.expect(self.game)
        # After those two faults, each further match would take as long to say the same.
        while spent(_MATCHES, _MOVES) < 1 and not faults & {"ending", "lists"}:
            is_studied = spent(_STUDIED_MATCHES, _STUDIED_MOVES) < 1
            if (match := self._play(seed + self.played)) and is_studied:
                self.studied.append(match := _opening_of(match))
                with trying("views"), blaming("code", match):
                    moments.views_are_json(match, None, 0)
                with trying("replay", "state", "copy"), blaming("code", match):
                    repeats.same_again(match)
            yield _PLAYING * min(spent(_MATCHES, _MOVES), 1)
        for find_fault, promise in FINDERS.items() if self.studied else ():
            with trying(promise):
                find_fault(self.studied)
        for done, match in enumerate(self.studied, 1):
            with trying():
                self._study(match)
            yield _PLAYING + (1 - _PLAYING) * done / len(self.studied)
        if reopen and not faults:
            with trying():
                repeats.same_elsewhere(self.studied[:_REOPENED])
        if not faults:
            self.remarks = [*remarks(self.studied), *self.remarks, *[_ROUGH] * self._is_rough]

    @property
    def _is_rough(self) -> bool:
        return 2 * sum(self._retold) < len(self._retold)

    def _play(self, seed: int) -> Match | None:
        """A match, as far as it could be played."""
        match, self.played, outside = None, self.played + 1, random.getstate()
        with self.verdicts.trying("code", "cards", "moves", "lists", "ending", "randomness"):
            with blaming("code", (self.game, seed)):
                match = self.game.start(seed)
            play_through(match, self.explorer, self.reach.look)
            if random.getstate() != outside:
                how = "it used Python's `random`, which no save repeats; "
                raise broken("randomness", f"{how}use table.shuffle or table.roll", match)
        if match:
            self.reach.follow(match)
            self.moves += (made := len(match.history))
            self._longest = max(self._longest, made)
        return match

    def _study(self, played: Match) -> None:
        """Go through a match again, stopping here and there for a close look."""
        match, moves, rng = self.game.start(played.seed), played.history, random.Random(played.seed)
        looks = rng.sample(range(len(moves)), min(len(moves), _CLOSE_LOOKS))
        with blaming("code", match):
            for number, (mover, move) in enumerate(moves):
                if number in looks:
                    self._look(match, mover, str(move), number in looks[:_PLAYOUTS], rng)
                if not allows(match, mover, str(move)):
                    how = f"a bot's trying out of moves changed the match; {repeats.ON_THE_TABLE}"
                    raise broken("state", how, match)
                match.play(mover, str(move))
            match.pauses(None, match.log_length)  # Only now are the rows of its moments read.
            if match.log_length != played.log_length:
                raise broken("state", "the rows of a moment changed the table", match)

    def _look(
        self, match: Match, mover: int, move: str, plays_out: bool, rng: random.Random
    ) -> None:
        is_asking = match.view(None, match.log_length).question is not None
        if is_asking and self._is_rough and len(self._retold) >= _ROUGH_LOOKS:
            return  # Such samples are slow, and have been looked at enough.
        seat, since = rng.choice(self.game.seating.seats), max(match.log_length - 50, 0)
        tests: list[tuple[str, Callable[[], object]]] = [
            ("typing", partial(moments.moves_read_back, match, mover, rng)),
            ("views", partial(moments.views_are_json, match, seat, since)),
            ("questions", partial(moments.question_is_fair, match, mover, rng)),
        ]
        for each in {mover, seat}:
            tests.append(("deduction", partial(moments.deduction_is_sound, match, each)))
            tests.append(("sample-view", partial(moments.sample_is_fair, match, each, rng)))
        tests.append(("sample-secrets", partial(moments.sample_keeps_secrets, match, mover, rng)))
        tests.append(("take-back", partial(moments.take_back_is_safe, match, mover, move, rng)))
        if plays_out and not self.verdicts.broken.keys() & {"code", "moves", "ending"}:
            most = MOST_MOVES if self._longest < _LONG_MATCH else _LONG_MATCH // 3
            playing = partial(moments.sample_plays_out, match, seat, self.explorer, most, rng)
            tests.append(("sample-ending", playing))
        for promise, test in tests:
            if promise not in self.verdicts.broken:
                with self.verdicts.trying(promise), blaming("code", match):
                    if isinstance(remark := test(), str):
                        self.remarks.append(remark)
        if is_asking:
            self._retold.append(is_retold(match, seat, 0))


def _opening_of(match: Match) -> Match:
    """A match or, if it is very long, the first part of it."""
    if len(moves := match.history) <= _LONG_MATCH:
        return match
    opening = match.game.start(match.seed)
    with suppress(TablekitError):  # If it goes another way, the check of replays will say so.
        for seat, move in moves[:_LONG_MATCH]:
            opening.play(seat, str(move))
        return opening
    return match
