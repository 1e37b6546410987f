"""What stands out, in plain words. Nothing is claimed that luck could easily have given.

Each of five kinds of question (going first, seats, players, cards and a sweep) may raise a false
alarm in one run of a hundred, and shares that allowance out among all its comparisons.
"""

from collections.abc import Iterator, Sequence
from math import fsum

import attrs

from tablekit.bots.estimates import Mean, Wins
from tablekit.core.text import counted, first_few, listed
from tablekit.lab.reports.wording import percent, seat_name
from tablekit.lab.simulation.tally import Tally, Totals

FALSE_ALARM = 0.01
ENOUGH = 30
"""The fewest matches from which "never" or "often" is worth saying."""
MANY_DRAWS = 0.1
MOSTLY_FORCED = 0.6
CARD_EDGE = 0.03
"""In a long run nearly every card differs a little. This much is worth a sentence."""
STRIKING = 0.2
MOST_NAMED = 3
_UNPROVEN = "That may be luck; more matches would tell."


@attrs.frozen
class Finding:
    """A sentence, and its `claim` without the figures. With no claim, nothing was found."""

    text: str
    claim: str = ""


def findings(tally: Totals, variants: int = 1) -> list[Finding]:
    """What one variant shows, among so many that are looked at in the same run."""
    if not tally.games:
        return []
    allowance = FALSE_ALARM / variants
    questions = (_going_first, _seats, _players, _cards) if tally.is_contest else ()
    found = [each for question in questions for each in question(tally, allowance)]
    found += [*_outcomes(tally), *_unused(tally)]
    return sorted(found, key=lambda finding: not finding.claim)


def _going_first(tally: Totals, allowance: float) -> Iterator[Finding]:
    first = tally.first
    if not first.rate.count:
        return
    if first.chance < allowance:
        yield _edge("going first wins", first)
    elif _is_suspect(first):
        yield Finding(f"Going first wins {_against_par(first)}. {_UNPROVEN}")
    else:
        yield Finding(f"No clear edge in going first: it wins {_against_par(first)}.")


def _seats(tally: Totals, allowance: float) -> Iterator[Finding]:
    seating = tally.seating
    teams = {team: tally.seats[team].wins for team in seating.teams}
    clear = [team for team, wins in teams.items() if wins.chance < allowance / len(teams)]
    openers = [seating.team(seat) for seat in tally.openers]
    if len(openers) == 1 and (len(teams) == 2 or clear == openers):
        return  # One seat always opens, and going first has said it all.
    if len(teams) == 2:  # One's gain is the other's loss.
        clear = [team for team in clear if teams[team].edge > 0]
    for team in sorted(clear, key=lambda team: -teams[team].edge):
        seats = [seat_name(seat) for seat in seating.members(team)]
        who = f"seats {listed(seats)} win" if seats[1:] else f"seat {seats[0]} wins"
        if [team] != openers:
            yield _edge(who, teams[team])
    if not clear:
        reach = max(abs(end - w.par) for w in teams.values() for end in w.rate.interval)
        hidden = f"an edge of up to {counted(max(round(reach * 100), 1), 'point')} could be hidden"
        best = max(teams, key=lambda team: teams[team].edge)
        if any(map(_is_suspect, teams.values())):
            yield Finding(f"Seat {seat_name(best)} wins {_against_par(teams[best])}. {_UNPROVEN}")
        else:
            yield Finding(f"No seat is clearly better than another; {hidden}.")


def _players(tally: Totals, allowance: float) -> Iterator[Finding]:
    if not isinstance(tally, Tally):
        return  # People do not take turns at the seats, so luck's part cannot be worked out.
    seating, players = tally.seating, tally.variant.players
    sides: dict[str, list[Wins]] = {}
    for team in seating.teams:
        side = "+".join(sorted(str(players[member].bot) for member in seating.members(team)))
        sides.setdefault(side, []).append(tally.players[team].wins)
    if len(sides) == 1:
        return
    rates = {side: fsum(w.rate.value for w in each) / len(each) for side, each in sides.items()}
    ranked = sorted(sides, key=lambda side: -rates[side])
    shares = listed(f"{'each ' * (len(sides[s]) > 1)}{s} wins {percent(rates[s])}" for s in ranked)
    comparisons = len(seating.teams) if len(seating.teams) > 2 else 1
    # Between copies of one bot, only where they sit could differ; so a side's must all agree.
    if any(_agree(each, allowance / comparisons) for each in sides.values()):
        yield Finding(f"How one plays matters: {shares}.", "how one plays matters")
    elif any(_is_suspect(wins) for each in sides.values() for wins in each):
        yield Finding(f"In {counted(tally.games)}, {shares}. {_UNPROVEN}")
    else:
        yield Finding(f"No clear difference in strength between {listed(sides)}.")


def _is_suspect(wins: Wins) -> bool:
    """Whether a reader of the tables would take it for an edge, though it is no finding."""
    low, high = wins.rate.interval
    return not low <= wins.par <= high or abs(wins.edge) >= STRIKING


def _agree(copies: Sequence[Wins], allowance: float) -> bool:
    is_clear = any(wins.chance < allowance for wins in copies)
    return is_clear and len({wins.edge > 0 for wins in copies}) == 1


def _cards(tally: Totals, allowance: float) -> Iterator[Finding]:
    cards = {" ".join(use): usage.wins for use, usage in tally.cards.items() if usage.plays}
    if not cards or not tally.is_mirror:
        return  # Among unequal bots, what the strongest likes to play would seem a strong card.
    clear = [name for name, wins in cards.items() if wins.chance < allowance / len(cards)]
    clear = [name for name in clear if abs(cards[name].edge) >= CARD_EDGE]
    clear.sort(key=lambda name: -abs(cards[name].edge))
    for outcome, is_ahead in (("winning", True), ("losing", False)):
        if names := [name for name in clear if (cards[name].edge > 0) == is_ahead]:
            lead, claim = cards[names[0]], f"`{names[0]}` goes with {outcome}"
            text = (
                f"{claim}: its player wins {percent(lead.rate.value)}, "
                f"against {percent(lead.par)} for the average card in those matches."
            )
            if others := names[1:]:
                text += f" So {'do' if others[1:] else 'does'} {some(others, 'and')}."
            yield Finding(text, claim)
    if not clear:
        yield Finding("No card clearly goes with winning or losing more than the others do.")


def _outcomes(tally: Totals) -> Iterator[Finding]:
    if not tally.is_contest:
        won = tally.seats[0].wins.rate
        text = f"{tally.who.capitalize()} win {percent(won.value)} of the time ({likely(won)})."
        low, high = won.interval
        how = "mostly win" if low > 0.5 else "mostly lose" if high < 0.5 else "win some, lose some"
        yield Finding(text, f"{tally.who} {how}")
    if tally.games < ENOUGH:
        return
    for side, won in tally.sides.items():
        if won.interval[0] > 1 / len(tally.sides):
            text = f"The {side} win {percent(won.value)} of the time ({likely(won)})."
            yield Finding(text, f"the {side} win most often")
    for rate, ending in ((tally.draws, "a draw"), (tally.shared, "a shared win")):
        if rate.interval[0] > MANY_DRAWS:
            text = f"{percent(rate.value)} of matches end in {ending} ({likely(rate)})."
            yield Finding(text, f"many matches end in {ending}")
    if tally.forced > MOSTLY_FORCED * tally.decisions:
        text = (
            f"{percent(tally.forced / tally.decisions)} of moves were forced: there was no other."
        )
        yield Finding(text, "most moves were forced")


def _unused(tally: Totals) -> Iterator[Finding]:
    if tally.games < ENOUGH:
        return
    actions = tally.actions
    if never := [name for name, usage in actions.items() if not usage.offered]:
        claim = f"it was never legal to play {some(never, 'or')}"
        yield Finding(f"In {counted(tally.games)}, {claim}.", claim)
    cards = {" ".join(use): usage for use, usage in tally.cards.items() if actions[use[0]].plays}
    uses = {**actions, **cards}
    # A rare move among many goes unplayed by luck, unless it has had several times its chance.
    chances = ENOUGH * max(tally.choices / max(tally.decisions, 1), 1)
    if shunned := [name for name, use in uses.items() if use.offered >= chances and not use.plays]:
        claim = f"{tally.who} never played {some(shunned, 'or')}"
        yield Finding(f"Though they often could, {claim}.", claim)


def _edge(who_wins: str, wins: Wins) -> Finding:
    text = f"{who_wins.capitalize()} {'' if wins.edge > 0 else 'only '}{_against_par(wins)}."
    return Finding(text, f"{who_wins} {'more' if wins.edge > 0 else 'less'} than is fair")


def _against_par(wins: Wins) -> str:
    rate = wins.rate
    return f"{percent(rate.value)} ({likely(rate)}), where {percent(wins.par)} would be fair"


def likely(rate: Mean) -> str:
    """A rate's interval, in a sentence."""
    low, high = rate.interval
    decimals = 0 if high - low > 0.02 else 1
    return f"likely {low * 100:.{decimals}f} to {high:.{decimals}%}"


def some(names: Sequence[str], joint: str, most: int = MOST_NAMED) -> str:
    """The first few names, and how many more there are."""
    return first_few([f"`{name}`" for name in names], most, joint)
