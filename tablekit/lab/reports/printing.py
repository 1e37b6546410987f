"""A run's report, in the terminal."""

from collections.abc import Iterable, Sequence

import attrs
from rich import box
from rich.console import Console, Group, RenderableType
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


def report_text(run: Run, hints: Iterable[str]) -> str:
    """The report. Its findings come last, since the end is what stays on the screen."""
    parts: list[RenderableType] = [styled(outline.title(run), "bold")]
    parts += [styled(line, "dim") for line in outline.conditions(run)]
    if run.tallies[1:]:
        parts.append(table(outline.sweep(run.tallies)))
    elif (tally := run.tallies[0]).games:
        has_players = tally.is_contest and not tally.is_mirror
        parts += [table(outline.players(tally))] * has_players + totals(tally)
    if run.card_tests:
        parts.append(table(_side_by_side(*outline.card_tests(run.card_tests))))
    parts.append(findings_list(outline.headlines(run)))
    for cause in run.failures.causes.values():
        heading, error, command = outline.failure(run, cause)
        parts += ["", styled(heading, "bold red")]
        parts += [_unbroken(f"  {line}") for line in (*error.split("\n"), command)]
    return set_out(parts, hints)


def set_out(parts: Iterable[RenderableType], hints: Iterable[str] = ()) -> str:
    """Text for standard output as it is: in its width, its characters and any colours."""
    console, quiet = Console(), [_unbroken(hint, "dim") for hint in hints]
    with console.capture() as captured:
        console.print(Group(*parts, "", *quiet), crop=False)
    text = "\n".join(line.rstrip() for line in captured.get().rstrip().split("\n"))
    return text if "±".encode(console.encoding, "ignore") else text.replace(" ± ", "+/-")


def findings_list(found: Iterable[Finding]) -> Group:
    """Those that make a claim stand out."""
    marked = [(each.text, *(("*", "bold") if each.claim else ("-", ""))) for each in found]
    return _hanging([(Text(mark), styled(text, style)) for text, mark, style in marked], 1)


def table(grid: FigureTable) -> Group:
    """A table after an empty line, if it has any rows."""
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, heading in enumerate(grid.headings):
        drawn.add_column(styled(heading), justify="right" if at else "left", overflow="fold")
    return _filled(drawn, [map(styled, (row.label, *row.cells)) for row in grid.rows])


def totals(tally: Totals) -> list[Group]:
    """The tables that do not depend on who played."""
    facts = [(styled(name, "bold"), styled(fact)) for name, fact in outline.facts(tally).items()]
    actions, cards, rows = outline.actions(tally), outline.cards(tally), []
    for row in actions.rows:
        rows += [row, *(_extremes(cards[row.label], row.rate) if row.label in cards else [])]
    uses = FigureTable(("Action and card", *actions.headings[1:]), rows)
    return [table(outline.seats(tally)), _hanging(facts, 2), table(uses)]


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


def _filled(drawn: Table, rows: Sequence[Iterable[Text]]) -> Group:
    for row in rows:
        drawn.add_row(*row)
    return Group("", drawn) if rows else Group()


def _hanging(pairs: Sequence[tuple[Text, Text]], gap: int) -> Group:
    columns = Column(no_wrap=True), Column(overflow="fold")
    return _filled(Table.grid(*columns, padding=(0, gap)), pairs)


def _unbroken(text: str, style: str = "") -> Text:
    return Text(printable(text), style, no_wrap=True, overflow="ignore")


def styled(text: str, style: str = "") -> Text:
    """Anyone's words, safe to print."""
    return Text(printable(text), style)
