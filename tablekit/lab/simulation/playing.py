"""A worker's part: play some of a plan's matches, and keep a short record of each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from time import perf_counter

import attrs

from tablekit.bots.roster import bot_named, suggest
from tablekit.core.blame import fault
from tablekit.core.cards import Card
from tablekit.core.errors import BadInput, TablekitError
from tablekit.core.game import Game
from tablekit.core.match import Match
from tablekit.core.moves import Move
from tablekit.core.players import Player
from tablekit.core.result import Result
from tablekit.lab.simulation.plan import Plan
from tablekit.lab.simulation.watchdog import Pulse, Stuck, watched
from tablekit.saves.format import Header
from tablekit.saves.series import bots_seed
from tablekit.saves.writing import text_of

Use = tuple[str, str | None]
"""An action, with the name of a card that it was given or with None for the action as a whole."""


@attrs.frozen
class Finished:
    """A match that came to its end."""

    result: Result
    first: int | None
    """The seat that moved first, unless several began at once."""
    moves: int
    choices: int
    """The legal moves at each decision, added up."""
    forced: int
    """How many decisions had one legal move."""
    uses: dict[Use, tuple[int, int]]
    """For all that was ever legal: how often it was played, and how often by a winner."""


@attrs.frozen
class Failed:
    """A match that raised, or that was stopped because it seemed `endless`."""

    error: str
    endless: bool
    moves: int
    save: str


@attrs.frozen
class Record:
    """One match of a plan."""

    variant: int
    number: int
    seed: int
    ending: Finished | Failed


Played = tuple[list[Record], float]
"""A batch's records, and the seconds that they took."""


def play_batch(plan: Plan, indexes: range) -> Played:
    """Play these of a plan's matches. It is safe to repeat, as Dask does when a worker is lost."""
    wanted = [divmod(index, len(plan.variants)) for index in indexes]
    try:
        games = {at: _ready(plan, at) for at in {at for _, at in wanted}}
    except TablekitError as error:
        raise BadInput(f"a worker cannot load the game: {error}") from None
    began, records = perf_counter(), []
    with watched(plan.max_seconds) as pulse:
        for number, at in wanted:
            seed, players = plan.seed_of(number), plan.variants[at].seated(number)
            ending = _play(games[at], players, seed, plan.max_moves, pulse)
            records.append(Record(at, number, seed, ending))
    return records, perf_counter() - began


def _ready(plan: Plan, at: int) -> Game:
    """The game, with its bots prepared: a download must not count as a slow move."""
    game = plan.variants[at].recipe.load()
    for player in plan.variants[at].players:
        bot_named(game, str(player.bot))
    return game


def _play(
    game: Game, players: Sequence[Player], seed: int, max_moves: int, pulse: Pulse
) -> Finished | Failed:
    bots = [bot_named(game, str(player.bot)) for player in players]
    their_seed = bots_seed(seed)
    match = None
    played: list[tuple[int, Move]] = []
    counts: list[int] = []
    offered: set[Move] = set()
    try:
        match = game.start(seed)
        first = match.to_act[0] if len(match.to_act) == 1 else None
        while match.to_act and len(played) < max_moves:
            seat = match.to_act[0]
            legal = match.legal_moves(seat)
            counts.append(len(legal))
            offered.update(legal)
            move = suggest(match, seat, bots[seat], their_seed)
            match.play(seat, move)
            played.append((seat, move))
            pulse.beats += 1
    except (Exception, SystemExit) as error:
        text = str(error) if isinstance(error, TablekitError) else fault(error)
        endless = isinstance(error.__cause__ or error, Stuck)
        save = text_of(match, players) if match else Header.of(game, seed, players).to_line()
        return Failed(text, endless, len(played), save)
    if match.result is None:
        return _too_long(match, players, max_moves)
    uses = _uses(offered, played, match.result)
    return Finished(match.result, first, len(played), sum(counts), counts.count(1), uses)


def _too_long(match: Match, players: Sequence[Player], moves: int) -> Failed:
    text = f"it had not ended after {moves:,} moves, which is all that --max-moves allows"
    return Failed(text, True, moves, text_of(match, players))


def _uses(
    offered: Iterable[Move], played: Iterable[tuple[int, Move]], result: Result
) -> dict[Use, tuple[int, int]]:
    # Sorted, since a set's order differs between processes and sums of floats would follow it.
    parts = {move: _parts(move) for move in sorted(offered)}
    uses = {use: (0, 0) for each in parts.values() for use in each}
    for (seat, move), times in Counter(played).items():
        for use in parts[move]:
            plays, by_winners = uses[use]
            uses[use] = (plays + times, by_winners + times * (seat in result.winners))
    return uses


def _parts(move: Move) -> list[Use]:
    names = [value.name for value in move.args if isinstance(value, Card)]
    return [(move.action, name) for name in (None, *names)]
