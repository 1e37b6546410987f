"""A run's report, in the terminal."""

from collections.abc import Iterable

import attrs
from rich import box
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from tablekit.bots.estimates import Mean
from tablekit.core.text import printable
from tablekit.lab.reports import outline
from tablekit.lab.reports.findings import Finding
from tablekit.lab.reports.outline import FigureRow, FigureTable
from tablekit.lab.simulation.running import Run
from tablekit.lab.simulation.tally import Totals

EXTREMES = 3
"""How many cards the terminal shows from each end of an action's table."""
PULL = 50


def report_text(run: Run, hints: list[str]) -> str:
    """The report, set out for standard output as it is: its width, and whether it has colour."""
    console = plain_console()
    with console.capture() as captured:
        console.print(styled(outline.title(run), "bold"))
        for line in outline.conditions(run):
            console.print(styled(line, "dim"))
        if run.tallies[1:]:
            print_grid(console, outline.sweep(run.tallies))
        elif (tally := run.tallies[0]).games:
            if tally.is_contest and not tally.is_mirror:
                print_grid(console, outline.players(tally))
            print_totals(console, tally)
        if run.card_tests:
            print_grid(console, _side_by_side(*outline.card_tests(run.card_tests)))
        # Last, since the end is what stays on the screen.
        print_findings(console, outline.headlines(run))
        for cause in run.failures.causes.values():
            heading, error, command = outline.failure(run, cause)
            console.print("", styled(heading, "bold red"), sep="\n")
            for line in (*error.split("\n"), command):
                console.print(styled(f"  {line}"), soft_wrap=True)
        print_hints(console, hints)
    return tidied(captured.get(), console)


def plain_console() -> Console:
    """A console that takes nothing in a game's words for markup."""
    return Console(markup=False, emoji=False, highlight=False)


def print_findings(console: Console, findings: Iterable[Finding]) -> None:
    """Those that make a claim stand out."""
    found = [
        (Text("*" if each.claim else "-"), styled(each.text, "bold" if each.claim else ""))
        for each in findings
    ]
    _show(console, _hanging(found, 1))


def print_hints(console: Console, hints: Iterable[str]) -> None:
    """The quiet lines at the end."""
    for at, hint in enumerate(hints):
        console.print(Text("" if at else "\n") + styled(hint, "dim"), soft_wrap=True)


def print_grid(console: Console, grid: FigureTable) -> None:
    """A table, if it has any rows."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, heading in enumerate(grid.headings):
        table.add_column(styled(heading), justify="right" if at else "left", overflow="fold")
    for row in grid.rows:
        table.add_row(*map(styled, (row.label, *row.cells)))
    _show(console, table)


def tidied(captured: str, console: Console) -> str:
    """What a console printed, without trailing spaces, and in the characters that it has."""
    text = "\n".join(line.rstrip() for line in captured.rstrip().split("\n"))
    return text if "±".encode(console.encoding, "ignore") else text.replace(" ± ", "+/-")


def print_totals(console: Console, tally: Totals) -> None:
    """The tables that do not depend on who played."""
    print_grid(console, outline.seats(tally))
    facts = [(styled(name, "bold"), styled(fact)) for name, fact in outline.facts(tally).items()]
    _show(console, _hanging(facts, 2))
    actions = outline.actions(tally)
    cards, rows = outline.cards(tally), []
    for row in actions.rows:
        rows += [row, *(_extremes(cards[row.label], row.rate) if row.label in cards else [])]
    print_grid(console, FigureTable(("Action and card", *actions.headings[1:]), rows))


def _side_by_side(left: FigureTable, right: FigureTable) -> FigureTable:
    pairs = zip(left.rows, right.rows, strict=True)
    rows = [attrs.evolve(one, cells=(*one.cells, *other.cells[1:])) for one, other in pairs]
    return FigureTable((*left.headings, *right.headings[2:]), rows)


def _extremes(grid: FigureTable, action: Mean) -> list[FigureRow]:
    """The cards whose players win most and least. The page and the JSON have them all."""
    usual = action.value if action.count else 0

    def standing(row: FigureRow) -> tuple[float, int]:
        # Pulled towards the usual rate, or the ends would be cards played once or twice.
        return (row.rate.total + PULL * usual) / (row.rate.count + PULL), row.rate.count

    rows = sorted(grid.rows, key=standing, reverse=True)
    if (left_out := len(rows) - 2 * EXTREMES) > 1:
        gap = FigureRow(f"({left_out:,} more)", (), Mean())
        rows = [*_best_first(rows[:EXTREMES]), gap, *_best_first(rows[-EXTREMES:])]
    else:
        rows = _best_first(rows)
    return [attrs.evolve(row, label=f"  {row.label}") for row in rows]


def _best_first(rows: list[FigureRow]) -> list[FigureRow]:
    return sorted(rows, key=lambda row: -row.rate.value if row.rate.count else 1)


def _show(console: Console, table: Table) -> None:
    if table.row_count:
        console.print()
        console.print(table)


def _hanging(pairs: list[tuple[Text, Text]], gap: int) -> Table:
    table = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, gap))
    for pair in pairs:
        table.add_row(*pair)
    return table


def styled(text: str, style: str = "") -> Text:
    """Anyone's words, safe to print."""
    return Text(printable(text), style)
