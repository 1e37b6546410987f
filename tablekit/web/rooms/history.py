"""The matches that a table has played: to reopen, to count and to download."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from tablekit import IllegalMove, Result, TablekitError
from tablekit.core.players import Player
from tablekit.driver.driver import Driver
from tablekit.saves.earlier_rules import as_played, was_stuck
from tablekit.saves.format import Entry
from tablekit.saves.notes import MoveNote
from tablekit.saves.summary import summary_of
from tablekit.saves.writing import joined
from tablekit.web.rooms.catalogue import Catalogue
from tablekit.web.rooms.live_match import LiveMatch
from tablekit.web.rooms.services import Services
from tablekit.web.storage.store import PastMatch, StoredMatch


async def history_of(services: Services, code: str) -> list[PastMatch]:
    """A table's finished matches. An outcome that was never stored is worked out, and kept."""
    history = await services.store.finished(code)
    for at, (number, first, outcome) in enumerate(history):
        with suppress(TablekitError):  # Its game may be on offer another day.
            if not outcome and (stored := await services.store.match(code, number)):
                play = await services.loading(replayed, services.catalogue, stored, ())
                if outcome := play.outcome:
                    await services.store.conclude(code, number, outcome)
                    history[at] = PastMatch(number, first, outcome)
    return history


async def sum_up(services: Services, code: str, play: LiveMatch) -> None:
    """Add a finished match's summary to its last step. A report can do without one."""
    with suppress(TablekitError):
        summary = await services.loading(summary_of, play.match.copy())
        note = replace(play.steps[-1].stored.decoded_note or MoveNote(), summary=summary)
        await services.store.annotate(code, play.number, len(play.steps), note)


def replaying(
    catalogue: Catalogue, stored: StoredMatch, history: Sequence[PastMatch]
) -> Iterator[LiveMatch]:
    """One match, at its start and after each step. BadInput says why it cannot be opened."""
    header = stored.header
    series = (each.outcome for each in history if stored.first <= each.number < stored.number)
    earlier = tuple(Result(each.winners, each.scores, draw=each.draw) for each in series if each)
    entries = [Entry.of(step.seat, step.move) for step in stored.steps]
    game = as_played(header, catalogue.reopen, entries.copy, len(earlier) + 1)
    driver = Driver(game, header.seed, header.players, header.best_of, earlier)
    play = LiveMatch.begin(stored.number, driver)
    try:
        yield from (play for _ in play.replaying(stored))
        if stored.finished and was_stuck(header, play.match):
            play.apply(0, "resign")
            yield play
    except IllegalMove:
        # The reason could name a card of someone's hand.
        raise IllegalMove("the game's rules have changed since this match began") from None


def replayed(catalogue: Catalogue, stored: StoredMatch, history: Sequence[PastMatch]) -> LiveMatch:
    """The match after its last step."""
    return deque(replaying(catalogue, stored, history), maxlen=1)[0]


def wins_by_name(history: Sequence[PastMatch]) -> list[tuple[str, int]]:
    """How many matches each player has won, of whatever game, the most first."""
    wins: Counter[str] = Counter()
    spelling = {}
    for outcome in filter(None, (each.outcome for each in history)):
        for seat, name in enumerate(outcome.names):
            wins[name.casefold()] += seat in outcome.winners
            spelling[name.casefold()] = name
    return [(spelling[name], count) for name, count in wins.most_common()]


def save_of(series: Sequence[StoredMatch], history: Sequence[PastMatch]) -> str:
    """A save in the names of the last players. A move that was someone else's says whose."""
    made: list[tuple[Entry, Player]] = []
    for stored in series:
        players, remarks = list(stored.header.players), deque(stored.remarks)
        for revision, step in enumerate(stored.steps):
            while remarks and remarks[0].revision <= revision:
                remark = remarks.popleft()
                players[remark.seat] = Player(remark.name, remark.bot)
            entry = replace(Entry.of(step.seat, step.move), note=step.decoded_note)
            made.append((entry, players[step.seat]))
    entries = [e if by == players[e.seat] else replace(e, by=by) for e, by in made]
    outcome = next((each.outcome for each in history if each.number == series[-1].number), None)
    if entries and series[-1].finished and (outcome is None or outcome.ends_series):
        entries[-1] = replace(entries[-1], over=True)
    return joined(replace(series[0].header, players=tuple(players)), entries)
