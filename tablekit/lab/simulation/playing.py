"""A worker's part: play some of a plan's matches, and keep a short record of each."""

import pickle
from functools import partial
from time import perf_counter
from typing import Any

import attrs

from tablekit import BadInput, Move, TablekitError
from tablekit.bots.roster import suggest
from tablekit.bots.standing import lead_of
from tablekit.core.blame import fault
from tablekit.core.internal import true_counters
from tablekit.driver.driver import Driver
from tablekit.driver.watchdog import Stuck, Watchdog
from tablekit.lab.simulation.plan import Plan
from tablekit.lab.simulation.steering import dealt, had_effect
from tablekit.saves.format import Header, line_of
from tablekit.saves.notes import MatchSummary
from tablekit.saves.summary import Scorer, Use, parts_of
from tablekit.saves.writing import text_of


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
    ending: MatchSummary | Failed
    dealt: tuple[frozenset[str], ...] = ()
    """The cards that each seat held before the first move."""
    scoring: frozenset[Use] = frozenset()
    """What raised its player's lead in points there and then."""
    effects: tuple[bool, ...] = ()
    """For each time that a card under test was played, whether that did anything."""


Played = tuple[list[MatchRecord], float]
"""A batch's records, and the seconds that they took."""


def call_packed(call: bytes) -> Any:
    """A worker's call. It is unpickled here, where a failure can be reported."""
    try:
        function, *arguments = pickle.loads(call)
    except TablekitError as error:
        raise BadInput(f"a worker cannot load the game: {error}") from None
    return function(*arguments)


def play_batch(plan: Plan, indexes: range) -> Played:
    """Play these of a plan's matches. It is safe to repeat, as Dask does when a worker is lost."""
    wanted = [divmod(index, len(plan.variants)) for index in indexes]
    for variant in (plan.variants[at] for at in {at for _, at in wanted}):
        for player in variant.game.seating.seats:
            variant.bot(player)  # A download must not count as a slow move.
    began, records = perf_counter(), list[MatchRecord]()
    played: list[Move] = []
    with Watchdog(plan.max_seconds, lambda: (len(records), len(played))):
        for number, at in wanted:
            records.append(_play(plan, at, number, played := []))
    return records, perf_counter() - began


def _play(plan: Plan, at: int, number: int, played: list[Move]) -> MatchRecord:
    """One match. Each move is added to `played`, by which the watchdog sees it get on."""
    variant, seed = plan.variants[at], plan.seed_of(number)
    record = partial(MatchRecord, at, number, seed)
    game, players, match = variant.game, variant.seated(number), None
    bots = {variant.seat_of(each, number): variant.bot(each) for each in game.seating.seats}
    scoring: set[Use] = set()
    effects: list[bool] = []
    try:
        driver = Driver(game, seed, tuple(players))
        match, scorer = driver.match, Scorer(driver.match)
        hands = dealt(match) if plan.notes_deals else ()
        while (seat := driver.bot_to_act()) is not None and len(played) < plan.max_moves:
            scorer.see_choice(seat)
            job, lead = driver.job(seat), lead_of(match, seat)
            move, since = suggest(job.match, seat, bots[seat], job.seed), match.log_length
            is_watched = variant.steering and variant.steering.is_use(match, seat, move)
            before = true_counters(match) if is_watched else None
            driver.apply(seat, move)
            if before is not None:
                effects.append(had_effect(match, seat, since, before))
            if lead_of(match, seat) > lead and not match.result:
                scoring.update(parts_of(move))
            played.append(move)
    except (Exception, SystemExit) as error:
        text = str(error) if isinstance(error, TablekitError) else fault(error)
        endless = isinstance(error.__cause__ or error, Stuck)
        save = text_of(match, players) if match else line_of(Header.of(game, seed, players))
        return record(Failed(text, endless, len(played), save))
    if match.result is None:
        text = f"it had not ended after {len(played):,} moves, which is all that --max-moves allows"
        return record(Failed(text, True, len(played), text_of(match, players)))
    return record(scorer.summary(match.result), hands, frozenset(scoring), tuple(effects))
