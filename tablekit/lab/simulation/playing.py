"""A worker's part: play some of a plan's matches, and keep a short record of each."""

import pickle
from collections.abc import Sequence
from time import perf_counter

import attrs

from tablekit.bots.roster import suggest
from tablekit.bots.standing import lead_of
from tablekit.core.blame import fault
from tablekit.core.errors import BadInput, TablekitError
from tablekit.core.internal import true_counters
from tablekit.core.play.match import Match
from tablekit.core.players import Player
from tablekit.core.result import Result
from tablekit.core.rulebook.moves import Move
from tablekit.driver.driver import Driver
from tablekit.driver.watchdog import Stuck, Watchdog
from tablekit.lab.simulation.plan import Plan, Variant
from tablekit.lab.simulation.steering import dealt, had_effect
from tablekit.saves.format import Header, line_of
from tablekit.saves.summary import MOST_COUNTED, Use, parts_of, uses_of
from tablekit.saves.writing import text_of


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
    dealt: tuple[frozenset[str], ...] = ()
    """The cards that each seat held before the first move."""
    scoring: frozenset[Use] = frozenset()
    """What raised its player's lead in points there and then."""
    effects: tuple[bool, ...] = ()
    """For each time that a card under test was played, whether that did anything."""


@attrs.frozen
class Failed:
    """A match that raised, or that was stopped because it seemed `endless`."""

    error: str
    endless: bool
    moves: int
    save: str


@attrs.frozen
class MatchRecord:
    """One match of a plan."""

    variant: int
    number: int
    seed: int
    ending: Finished | Failed


Played = tuple[list[MatchRecord], float]
"""A batch's records, and the seconds that they took."""


def play_packed(plan: bytes, indexes: range) -> Played:
    """`play_batch` for a worker. The plan is unpickled here, where a failure can be reported."""
    try:
        unpacked = pickle.loads(plan)
    except TablekitError as error:
        raise BadInput(f"a worker cannot load the game: {error}") from None
    return play_batch(unpacked, indexes)


def play_batch(plan: Plan, indexes: range) -> Played:
    """Play these of a plan's matches. It is safe to repeat, as Dask does when a worker is lost."""
    wanted = [divmod(index, len(plan.variants)) for index in indexes]
    for variant in (plan.variants[at] for at in {at for _, at in wanted}):
        for player in variant.game.seating.seats:
            variant.bot(player)  # A download must not count as a slow move.
    began, records = perf_counter(), list[MatchRecord]()
    played: list[tuple[int, Move]] = []
    with Watchdog(plan.max_seconds, lambda: (len(records), len(played))):
        for number, at in wanted:
            ending = _play(plan, plan.variants[at], number, played := [])
            records.append(MatchRecord(at, number, plan.seed_of(number), ending))
    return records, perf_counter() - began


def _play(
    plan: Plan, variant: Variant, number: int, played: list[tuple[int, Move]]
) -> Finished | Failed:
    """One match. Each move is added to `played`, by which the watchdog sees it get on."""
    seed, max_moves = plan.seed_of(number), plan.max_moves
    game, players, match = variant.game, variant.seated(number), None
    bots = {variant.seat_of(each, number): variant.bot(each) for each in game.seating.seats}
    scoring: set[Use] = set()
    effects: list[bool] = []
    counts: list[int] = []
    offered: set[Move] = set()
    try:
        driver = Driver(game, seed, tuple(players))
        match = driver.match
        first = match.to_act[0] if len(match.to_act) == 1 else None
        hands = dealt(match) if plan.notes_deals else ()
        while (seat := driver.bot_to_act()) is not None and len(played) < max_moves:
            legal = match.legal_moves(seat)
            counts.append(min(len(legal), MOST_COUNTED))
            offered.update(legal if isinstance(legal, tuple) else match.pieces(seat))
            job, lead = driver.job(seat), lead_of(match, seat)
            move, since = suggest(job.match, seat, bots[seat], job.seed), match.log_length
            is_watched = variant.steering and variant.steering.is_use(match, seat, move)
            before = true_counters(match) if is_watched else None
            driver.apply(seat, move)
            if before is not None:
                effects.append(had_effect(match, seat, since, before))
            if lead_of(match, seat) > lead and not match.result:
                scoring.update(parts_of(move))
            played.append((seat, move))
    except (Exception, SystemExit) as error:
        text = str(error) if isinstance(error, TablekitError) else fault(error)
        endless = isinstance(error.__cause__ or error, Stuck)
        save = text_of(match, players) if match else line_of(Header.of(game, seed, players))
        return Failed(text, endless, len(played), save)
    if match.result is None:
        return _too_long(match, players, max_moves)
    uses = uses_of(offered, played, match.result)
    lengths = len(played), sum(counts), counts.count(1)
    return Finished(match.result, first, *lengths, uses, hands, frozenset(scoring), tuple(effects))


def _too_long(match: Match, players: Sequence[Player], moves: int) -> Failed:
    text = f"it had not ended after {moves:,} moves, which is all that --max-moves allows"
    return Failed(text, True, moves, text_of(match, players))
