"""What the report of playtests says beyond a simulation's, for the terminal and the page."""

from collections.abc import Iterator, Sequence
from statistics import median

from tablekit.bots.estimates import Mean
from tablekit.core.text import counted, listed, printable
from tablekit.lab.playtests.matches import Playtests
from tablekit.lab.playtests.versions import Version
from tablekit.lab.reports.findings import ENOUGH, Finding, findings
from tablekit.lab.reports.outline import FigureRow, FigureTable, standing_row
from tablekit.lab.reports.wording import NONE, exact, number

MOST_ROWS = 10
MOST_CAUSES = 5


def title(found: Playtests) -> str:
    """The games, and how many matches there were."""
    games = listed(dict.fromkeys(match.header.game for match in found.matches))
    has_people = any(not player.bot for match in found.matches for player in match.players)
    who = "that people played" if has_people else "that bots played alone"
    return f"{games}: {counted(len(found.matches))} {who}"


def heading(version: Version) -> str:
    """A version, and how it differs from the one before."""
    changes = f", with {version.changes}" if version.changes else ""
    return f"{version.label}{changes}: {counted(version.games)}"


def notes(found: Playtests) -> list[str]:
    """What playtesters wrote."""
    return [f"A note in {printable(source)}: {words}" for source, words in found.notes]


def left_out(found: Playtests) -> Iterator[str]:
    """What does not count, and why."""
    if found.unfinished:
        yield f"Left out: {counted(found.unfinished)} that did not finish."
    if found.bots_alone:
        yield f"Left out: {counted(found.bots_alone)} that bots played alone."
    for cause in found.unreadable[:MOST_CAUSES]:
        yield f"Left out: {cause}"
    if more := found.unreadable[MOST_CAUSES:]:
        yield f"Left out: {counted(len(more), 'more save')} that cannot be read."


def side_by_side(versions: Sequence[Version]) -> FigureTable:
    """A row for each version."""
    rows = []
    for each in versions:
        times = [seconds for times in each.seconds.values() for seconds in times]
        refused = sum(tried.total() for tried in each.refusals.values())
        cells = [f"{each.games:,}", exact(each.first.rate), number(each.length.value)]
        cells += [f"{median(times):,.1f} s" if times else NONE]
        cells += [number(each.take_backs.total() / each.games), number(refused / each.games)]
        rows.append(FigureRow(each.label, cells, each.first.rate))
    means = ("Moves", "Thought", "Take-backs", "Refused")
    return FigureTable(("Version", "Matches", "First wins", *means), rows)


def habits(version: Version) -> dict[str, FigureTable]:
    """Who played, what made them think or think again, and what they got wrong."""
    names = sorted(version.by_name.items(), key=lambda each: -each[1].score.count)[:MOST_ROWS]
    rows = [standing_row(name, own) for name, own in names]
    players = [FigureRow(row.label, (f"{row.rate.count:,}", *row.cells), row.rate) for row in rows]
    thinking = []
    for action in dict.fromkeys([*version.seconds, *version.take_backs]):
        times = version.seconds.get(action)
        cells = [f"{median(times):,.1f}", f"{max(times):,.1f}"] if times else [NONE, NONE]
        thinking.append(FigureRow(action, [*cells, f"{version.take_backs[action]:,}"], Mean()))
    refused = [FigureRow(why, (f"{n:,}", move), Mean()) for why, n, move in version.most_refused]
    grids = {
        "Wins by player": FigureTable(
            ("Player", "Matches", "Wins", "95% interval", "Mean score"), players
        ),
        "Thinking": FigureTable(("Action", "Usual seconds", "Longest", "Take-backs"), thinking),
        "Refused moves": FigureTable(("Refused because", "Times", "Such as"), refused[:MOST_ROWS]),
    }
    return {name: grid for name, grid in grids.items() if grid.rows}


def headlines(version: Version, versions: int) -> list[Finding]:
    """What stands out. Few playtests can show what trips people up, but seldom what is unfair."""
    found = findings(version, versions)
    for why, times, _ in version.most_refused[:1]:
        if times > 1:
            text = f"The commonest mistake, made {times:,} times: {why}."
            found.insert(0, Finding(text, "people make one mistake often"))
    if version.games < ENOUGH:
        advice = "`tablekit simulate` plays thousands"
        found.append(Finding(f"So few matches can show only a large imbalance; {advice}."))
    return found
