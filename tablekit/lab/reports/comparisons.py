"""What stands out in a sweep: how its settings differ, and what they have in common."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from tablekit.bots.estimates import Mean, chance_apart
from tablekit.core.text import listed
from tablekit.lab.reports.findings import ENOUGH, FALSE_ALARM, Finding, findings
from tablekit.lab.reports.wording import number, percent
from tablekit.lab.simulation.tally import Tally

_LENGTH = "the length of a match"


def sweep_findings(tallies: Sequence[Tally]) -> list[Finding]:
    """The differences, and then each setting's own findings, of which equal ones are merged."""
    found = [*_differences([tally for tally in tallies if tally.games]), *_merged(tallies)]
    return sorted(found, key=lambda finding: not finding.claim)


def rates_compared(tallies: Sequence[Tally]) -> dict[tuple[str, str], list[Mean]]:
    """The rates that mean something for this game, by their heading and their subject."""
    if not any(tally.is_contest for tally in tallies):
        return {("Won", "the game is won"): [each.seats[0].wins.rate for each in tallies]}
    rates, who = {}, f"{tallies[0].variant.players[0].name} wins"
    if tallies[0].is_contest and not tallies[0].is_mirror:
        rates[who, who] = [each.players[0].wins.rate for each in tallies]
    if any(tally.first.rate.count for tally in tallies):
        rates["First wins", "going first wins"] = [each.first.rate for each in tallies]
    return {**rates, ("Draws", "it is a draw"): [each.draws for each in tallies]}


def _differences(tallies: Sequence[Tally]) -> Iterator[Finding]:
    if len(tallies) < 2:
        return
    if tallies[0].games >= ENOUGH and all(_course(t) == _course(tallies[0]) for t in tallies):
        yield Finding("Every setting gave the very same figures. Do the rules read what was swept?")
        return
    *wins, last = rates_compared(tallies).items()
    # Anyone wins less at a fuller table, so that would be no news.
    rates = [last, *wins[::-1]] if len({tally.game.seats for tally in tallies}) == 1 else [last]
    measures = {_LENGTH: [tally.length for tally in tallies]}
    measures |= {f"how often {name}": each for (_, name), each in rates}
    level = []
    for subject, each in measures.items():
        means = dict(zip((tally.variant.label for tally in tallies), each, strict=True))
        worded = (lambda moves: f"{number(moves)} moves") if subject == _LENGTH else percent
        pairs = list(combinations(sorted(means, key=lambda label: means[label].value), 2))
        chances = {pair: chance_apart(means[pair[0]], means[pair[1]]) for pair in pairs}
        clearest = min(pairs, key=chances.__getitem__)
        if chances[clearest] < FALSE_ALARM / len(measures) / len(pairs):
            low, high = (f"{worded(means[label].value)} with {label}" for label in clearest)
            yield Finding(f"The setting changes {subject}: {low}, and {high}.", subject)
        else:
            level.append(subject)
    if level:
        yield Finding(f"The settings make no clear difference to {listed(level, 'or')}.")


def _course(tally: Tally) -> tuple[object, ...]:
    """Figures that no two settings share by luck, though they have the same seeds."""
    return tally.seats, tally.lengths, tally.choices


def _merged(tallies: Sequence[Tally]) -> Iterator[Finding]:
    claims: dict[str, dict[str, Finding]] = {}
    for tally in tallies:
        for finding in findings(tally, len(tallies)):
            if finding.claim:
                claims.setdefault(finding.claim, {})[tally.variant.label] = finding
    for claim, found in claims.items():
        if len(found) == 1:
            ((label, finding),) = found.items()
            yield Finding(f"With {label}, {finding.text[0].lower()}{finding.text[1:]}", claim)
        else:
            where = "At every setting" if len(found) == len(tallies) else f"With {listed(found)}"
            yield Finding(f"{where}, {claim}.", claim)
