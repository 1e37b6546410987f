"""What a report says, worked out once for the terminal and the web page."""

from collections.abc import Iterator, Mapping, Sequence

import attrs

from tablekit.bots.estimates import Mean
from tablekit.core.declare.options import as_typed, changed_in
from tablekit.core.text import counted, listed
from tablekit.lab.reports.comparisons import rates_compared, sweep_findings
from tablekit.lab.reports.findings import Finding, findings
from tablekit.lab.reports.verdicts import card_findings, skill_findings
from tablekit.lab.reports.wording import NONE, exact, give_or_take, number, percent, seat_name
from tablekit.lab.simulation.experiments import CardTest
from tablekit.lab.simulation.failures import FailureKind
from tablekit.lab.simulation.running import Run
from tablekit.lab.simulation.tally import Standing, Tally, Totals, Usage
from tablekit.loading import card_edits
from tablekit.saves.shelf import how_to_open

MOST_BINS = 12
_INTERVAL = "95% interval"
_STANDING = ("Wins", _INTERVAL, "Mean score")


@attrs.frozen
class FigureRow:
    """A label and its figures. `rate` is the one that a chart would show."""

    label: str
    cells: Sequence[str]
    rate: Mean


@attrs.frozen
class FigureTable:
    """A table. Its first heading is that of the labels."""

    headings: Sequence[str]
    rows: Sequence[FigureRow]


def title(run: Run) -> str:
    """The game, and how many matches were played."""
    counts = sorted({tally.games + tally.failed for tally in run.tallies})
    matches = counted(counts[-1]) if len(counts) == 1 else f"{counts[0]:,} or {counted(counts[-1])}"
    settings = f" at each of {len(run.tallies)} settings" if run.tallies[1:] else ""
    return f"{run.tallies[0].game.title}: {matches}{settings}"


def conditions(run: Run) -> tuple[str, str]:
    """Who played under which rules, and how to get the same figures again."""
    tally = run.tallies[0]
    game, variant = tally.game, tally.variant
    bots = [str(variant.players[at].bot) for at in variant.listed]
    who = f"The bot {bots[0]} plays{' every seat' if bots[1:] else ''}"
    if not tally.is_mirror:
        who = f"The bots {listed(bots)} rotate through the seats"
    options = [each for each in changed_in(game.options).items() if each[0] not in variant.swept]
    changes = [*house_rules(run), *(f"{name}={as_typed(value)}" for name, value in options)]
    return (
        f"{who}, with {listed(changes)}." if changes else f"{who}.",
        f"To repeat this run, use --seed {run.plan.seed} --games {tally.games + tally.failed}",
    )


def headlines(run: Run) -> list[Finding]:
    """The findings of a whole run."""
    found = sweep_findings(run.tallies) if run.tallies[1:] else findings(run.tallies[0])
    found += card_findings(run)
    found.sort(key=lambda finding: not finding.claim)
    skill = skill_findings(run) if run.tallies[0].games else ()
    return [*_mishaps(run), *found, *skill]


def house_rules(run: Run) -> list[str]:
    """Those that were asked for."""
    return [each.name for each in run.tallies[0].game.house_rules if each.name != card_edits.NAME]


def card_tests(tests: Sequence[CardTest]) -> tuple[FigureTable, FigureTable]:
    """The wins without each card and with it, from the card that is missed most."""
    tests = sorted(tests, key=lambda t: t.avoided.rate.value if t.avoided.rate.count else 1)
    without = [_row(test.card, test.avoided.rate, test.method) for test in tests]
    keen = [_row(test.card, test.favoured.rate, test.method) for test in tests]
    return (
        FigureTable(("Card", "Is", "Wins without", _INTERVAL), without),
        FigureTable(("Card", "Is", "Wins with", _INTERVAL), keen),
    )


def failure(run: Run, cause: FailureKind) -> tuple[str, str, str]:
    """What happened to how many matches, the first one's error, and how to see that match."""
    label = run.plan.variants[cause.variant].label
    what = f"{counted(cause.count)} {'never ended' if cause.endless else 'raised an error'}"
    which = "The first" if cause.count > 1 else "It"
    heading = f"{what}. {which} has seed {cause.seed}{f', with {label}' if label else ''}:"
    if cause.save is None:
        return heading, cause.error, "It could not be saved."
    game = run.tallies[cause.variant].game
    return heading, cause.error, how_to_open(cause.save, game, "replay")


def players(tally: Tally) -> FigureTable:
    """Wins and scores by player."""
    named = tally.variant.players
    rows = [standing_row(named[at].name, tally.players[at]) for at in tally.variant.listed]
    return FigureTable(("Player", *_STANDING), rows)


def seats(tally: Totals) -> FigureTable:
    """Wins and scores by seat, and for whichever seat went first."""
    rows = [standing_row(seat_name(seat), each) for seat, each in enumerate(tally.seats)]
    if (first := tally.first.rate).count:
        rows.append(FigureRow("going first", (*_cells(first), ""), first))
    return FigureTable(("Seat", *_STANDING), rows)


def facts(tally: Totals) -> dict[str, str]:
    """Draws, scores, length and choices."""
    said = {}
    if tally.is_contest:
        said["Draws"] = f"{int(tally.draws.total):,} ({exact(tally.draws)})"
        if tally.shared.total:
            shared = counted(int(tally.shared.total), "shared win")
            said["Draws"] += f"; {shared}, counted for each winner"
    if tally.sides:
        said["Sides"] = "; ".join(f"{side} win {exact(won)}" for side, won in tally.sides.items())
    low = min(seat.score.lowest for seat in tally.seats)
    high = max(seat.score.highest for seat in tally.seats)
    if low < high:
        said["Scores"] = f"from {low:,g} to {high:,g}"
        if tally.winning_score.count:
            said["Scores"] += f"; a winner has {number(tally.winning_score.value)} on average"
        if tally.low_wins:
            said["Scores"] += " (low wins)"
    said["Length"] = (
        f"{give_or_take(tally.length)} moves; half end within {tally.median_length:,}, "
        f"the shortest took {tally.length.lowest:,} and the longest {tally.length.highest:,}"
    )
    if len(tally.lengths) == 1:
        said["Length"] = f"always {counted(int(tally.length.lowest), 'move')}"
    if tally.decisions:
        choices, forced = (each / tally.decisions for each in (tally.choices, tally.forced))
        said["Choices"] = f"{choices:.1f} legal moves a turn; {percent(forced)} of moves are forced"
    return said


def lengths(tally: Totals) -> FigureTable:
    """How many matches took how many moves."""
    low, high = min(tally.lengths), max(tally.lengths)
    wide, rows = (high - low) // MOST_BINS + 1, []
    for first in range(low, high + 1, wide):
        count = sum(tally.lengths[moves] for moves in range(first, first + wide))
        label = f"{first:,}" + f" to {first + wide - 1:,}" * (wide > 1)
        rows.append(FigureRow(label, [f"{count:,}"], Mean(tally.games, count, count)))
    return FigureTable(("Moves", "Matches"), rows)


def actions(tally: Totals) -> FigureTable:
    """How often each action is played, and how often its player wins."""
    return _usages("Action", tally.actions, tally.games)


def cards(tally: Totals) -> dict[str, FigureTable]:
    """The same for the cards of each action that takes one."""
    by_action: dict[str, dict[str, Usage]] = {}
    for (action, card), usage in tally.cards.items():
        by_action.setdefault(action, {})[card] = usage
    return {action: _usages("Card", each, tally.games) for action, each in by_action.items()}


def sweep(tallies: Sequence[Tally]) -> FigureTable:
    """The settings side by side, in the columns that mean something for this game."""
    rates = {name: each for (name, _), each in rates_compared(tallies).items()}
    rows = []
    for tally, lead, *others in zip(tallies, *rates.values(), strict=True):
        choices = f"{tally.choices / tally.decisions:.1f}" if tally.decisions else NONE
        cells = (*_cells(lead), *map(exact, others), give_or_take(tally.length))
        rows.append(FigureRow(tally.variant.label, (*cells, choices), lead))
    lead_name, *other_names = rates
    return FigureTable(("Setting", lead_name, _INTERVAL, *other_names, "Moves", "Choices"), rows)


def standing_row(label: str, standing: Standing) -> FigureRow:
    """How a player or a seat has done."""
    rate = standing.wins.rate
    return FigureRow(label, (*_cells(rate), give_or_take(standing.score)), rate)


def _row(label: str, rate: Mean, before: str) -> FigureRow:
    return FigureRow(label, (before, *_cells(rate)), rate)


def _cells(rate: Mean) -> tuple[str, str]:
    """A rate and its 95% interval."""
    low, high = rate.interval
    return exact(rate), f"{low * 100:.1f}-{high:.1%}" if rate.count else NONE


def _usages(heading: str, usages: Mapping[str, Usage], games: int) -> FigureTable:
    rows = [_row(label, u.wins.rate, number(u.plays / games)) for label, u in usages.items()]
    return FigureTable((heading, "Plays a match", "Its player wins", _INTERVAL), rows)


def _mishaps(run: Run) -> Iterator[Finding]:
    if run.is_interrupted:
        how_far = f"after {run.played:,} of {counted(run.plan.size)}"
        yield Finding(f"Stopped {how_far if run.played < run.plan.size else 'in the card tests'}.")
    if failed := run.failures.count:
        text = f"{failed:,} of {counted(run.played)} failed, and the figures leave them out."
        if run.is_hopeless:
            text = f"The first {failed:,} matches all failed, so no more were played."
        yield Finding(text, "matches fail")
    if run.left_out:
        extra = "with a random or steered player failed or dragged on"
        yield Finding(f"{counted(run.left_out)} {extra}, and the tests leave them out.")
