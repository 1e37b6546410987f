"""Running the checks on a game, and reporting the first that fails."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from tablekit.core.declare.about import About
from tablekit.core.play.game import Game
from tablekit.core.play.match import Match
from tablekit.core.players import Player
from tablekit.display.faces import Cast
from tablekit.display.looks import check_looks
from tablekit.plugins.discovery import Source, find
from tablekit.plugins.loading import load
from tablekit.saves.format import Entry, Header
from tablekit.saves.shelf import how_to_open, set_aside
from tablekit.saves.writing import joined
from tablekit.testing import moments, repeats
from tablekit.testing.leaks import LeakFinder
from tablekit.testing.play import random_match
from tablekit.testing.promises import PROMISES, Broken, CheckFailed, Position, blaming, broken
from tablekit.testing.remarks import remarks

# The work of a whole run, shared among the seat counts. It is counted in moves and not in
# seconds, so that a run is the same on every machine.
_MOVES, _MATCHES = 16_000, 400
_STUDIED_MOVES, _STUDIED_MATCHES = 1_400, 16
_CLOSE_LOOKS = 16
_PLAYOUTS = 2
_REOPENED = 4


class CheckSummary(NamedTuple):
    """What was played at one seat count."""

    seats: int
    matches: int
    moves: int
    remarks: list[str]


def check(
    game: Source,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    house_rules: Iterable[Source] = (),
    *,
    seed: int = 0,
    matches: int | None = None,
) -> None:
    """Run the checks of `tablekit check`, and raise CheckFailed for the first that fails.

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
) -> Iterator[CheckSummary]:
    """`check`, giving word of each seat count that passes."""
    __tracebackhide__ = True
    about = find(source).about
    assert isinstance(about, About), "find gives a game unless asked for a house rule"
    counts = about.seats if seats is None else (seats,)
    can_reopen = all(isinstance(each, str | Path) for each in (source, *house_rules))
    for count in counts:
        game = load(source, count, options, house_rules)
        check_looks(game)
        try:
            yield _check(game, seed, matches, 1 / len(counts), can_reopen and count == counts[-1])
        except Broken as fault:
            raise _report(fault) from None


def _check(game: Game, seed: int, matches: int | None, share: float, reopen: bool) -> CheckSummary:
    listener, played, moves = LeakFinder(game), 0, 0
    studied: list[Match] = []
    while played < matches if matches else max(played / _MATCHES, moves / _MOVES) < share:
        match = random_match(game, seed + played)
        if matches or max(played / _STUDIED_MATCHES, moves / _STUDIED_MOVES) < share:
            with blaming("code", match):
                moments.views_are_json(match, None, 0)
                repeats.same_again(match)
            listener.follow(match)
            studied.append(match)
        played, moves = played + 1, moves + len(match.history)
    listener.verdict()
    for match in studied:
        _study(match)
    if reopen:
        repeats.same_elsewhere(studied[:_REOPENED])
    return CheckSummary(game.seats, played, moves, list(remarks(studied)))


def _study(finished: Match) -> None:
    """Go through a match again, stopping here and there for a close look."""
    match, moves, rng = finished.game.start(finished.seed), finished.history, Random(finished.seed)
    looks = rng.sample(range(len(moves)), min(len(moves), _CLOSE_LOOKS))
    with blaming("code", match):
        for number, (mover, move) in enumerate(moves):
            if number in looks:
                seat = rng.choice(match.game.seating.seats)
                moments.moves_read_back(match, mover, rng)
                moments.views_are_json(match, seat, max(match.log_length - 50, 0))
                for each in {mover, seat}:
                    moments.sample_is_fair(match, each, rng)
                moments.sample_keeps_secrets(match, mover, rng)
                moments.take_back_is_safe(match, mover, str(move), rng)
                if number in looks[:_PLAYOUTS]:
                    moments.sample_plays_out(match, seat, rng)
            if move not in match.legal_moves(mover):
                how = f"playing a sample changed the real match; {repeats.ON_THE_TABLE}"
                raise broken("state", how, match)
            match.play(mover, str(move))


def _report(fault: Broken) -> CheckFailed:
    game, seed, moves = fault.when.game, fault.when.seed, len(fault.when.moves)
    lines = [
        f"{game.name} fails the check that {PROMISES[fault.promise]}:",
        *(f"  {line}" for line in fault.how.split("\n")),
        f"This was with {game.seats} at the table and seed {seed}, after {moves:,} of the moves.",
    ]
    if path := _saved(fault.when):
        lines.append(f"To see it: {how_to_open(path, game)}")
    return CheckFailed("\n".join(lines), fault.promise, seed, path)


def _saved(moment: Position) -> Path | None:
    """A save in which the author holds every seat, if there is anywhere to write one."""
    game = moment.game
    header = Header.of(game, moment.seed, [Player(name) for name in Cast.of(game).names])
    text = joined(header, (Entry.of(*line) for line in moment.moves))
    return set_aside("checks", f"{game.name}-{game.seats}-{moment.seed}.jsonl", text)
