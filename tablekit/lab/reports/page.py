"""`--report`: one HTML page that needs nothing else. All text goes through `tag`."""

from collections.abc import Callable, Iterable, Iterator
from html import escape
from importlib.resources import files

from tablekit.bots.estimates import Mean
from tablekit.core.text import printable
from tablekit.lab.reports import outline
from tablekit.lab.reports.findings import Finding, findings
from tablekit.lab.reports.outline import FigureTable
from tablekit.lab.simulation.running import Run
from tablekit.lab.simulation.tally import Tally, Totals

_HOW_TO_READ = (
    "Black lines and ± are 95% intervals. With many of them, about one in twenty misses by luck, "
    "so the findings at the top ask for much stronger evidence. Everything here is how these bots "
    "play, and people may play otherwise."
)
_NOT_A_CAUSE = (
    "How often whoever played it went on to win. That need not be why they won: a player who is "
    "ahead may simply get to play more."
)
_HOW_CARDS_ARE_TESTED = (
    "For a card that is taken or played, one seat is made to go without it, or to have it whenever "
    "it can, while the others play freely. For a card that is dealt, the deal decides who has it."
)


def page(run: Run) -> str:
    """The whole report."""
    return document(outline.title(run), _body(run))


def document(title: str, body: Iterable[str]) -> str:
    """A page around some markup."""
    head = files(__package__).joinpath("head.html").read_text(encoding="utf-8")
    return "\n".join([head, tag("title", title), "<main>", tag("h1", title), *body, "</main>\n"])


def _body(run: Run) -> Iterator[str]:
    yield tag("p", " ".join(outline.conditions(run)), "note")
    yield findings_list(outline.headlines(run))
    for cause in run.failures.causes.values():
        heading, error, command = outline.failure(run, cause)
        lines = [tag("code", line) for line in (*error.split("\n"), command)]
        yield around("div", [tag("strong", heading), *lines], "failure")
    if run.card_tests:
        yield tag("h2", "Card tests")
        yield tag("p", _HOW_CARDS_ARE_TESTED, "note")
        yield from map(_charted, outline.card_tests(run.card_tests))
    if run.tallies[1:]:
        yield tag("h2", "The settings side by side")
        yield _charted(outline.sweep(run.tallies))
        for tally in run.tallies:
            own = [findings_list(findings(tally, len(run.tallies))), *_figures(tally)]
            yield around("details", [tag("summary", tally.variant.label), *own])
    else:
        yield from _figures(run.tallies[0])
    yield tag("footer", _HOW_TO_READ, "note")


def _figures(tally: Tally) -> Iterator[str]:
    if not tally.games:
        yield tag("p", "No match finished.")
        return
    if tally.is_contest and not tally.is_mirror:
        yield tag("h2", "Wins by player")
        yield _charted(outline.players(tally))
    yield from totals(tally)


def totals(tally: Totals) -> Iterator[str]:
    """The tables and charts that do not depend on who played."""
    yield tag("h2", "Wins by seat")
    yield _charted(outline.seats(tally))
    yield tag("h2", "How the matches went")
    facts = [tag("dt", name) + tag("dd", fact) for name, fact in outline.facts(tally).items()]
    yield around("dl", facts)
    if len(tally.lengths) > 1:
        yield _charted(outline.lengths(tally))
    yield tag("h2", "Actions")
    yield tag("p", _NOT_A_CAUSE, "note")
    yield _charted(outline.actions(tally))
    for action, grid in outline.cards(tally).items():
        yield tag("h2", f"Cards, for the action {action}")
        yield _charted(grid)


def findings_list(found: Iterable[Finding]) -> str:
    """Findings as a list."""
    items = []
    for finding in found:
        parts = enumerate(finding.text.split("`"))
        text = "".join(tag("code" if at % 2 else "span", part) for at, part in parts)
        items.append(around("li", [text], "found" if finding.claim else ""))
    return around("ul", items, "findings")


def _charted(grid: FigureTable) -> str:
    """A table whose rows each end in a bar for their rate, with its 95% interval."""
    scale = max((row.rate.interval[1] for row in grid.rows if row.rate.count), default=1)

    def bar(rate: Mean) -> str:
        low, high, value = (each / scale for each in (*rate.interval, rate.value))
        line = f'<span style="left:{low:.1%};width:{high - low:.1%}"></span>'
        return around("td", [f'<i style="width:{value:.1%}"></i>', line] * bool(rate.count), "bar")

    return table(grid, bar)


def table(grid: FigureTable, ending: Callable[[Mean], str] = lambda _: "") -> str:
    """A grid as a table. A row's rate may give it one more cell."""
    rows = [around("tr", [tag("th", heading) for heading in grid.headings])]
    for row in grid.rows:
        cells = [tag("td", cell) for cell in (row.label, *row.cells)]
        rows.append(around("tr", [*cells, ending(row.rate)]))
    return around("div", [around("table", rows)], "scrolls")


def tag(name: str, text: str, kind: str = "") -> str:
    """An element around text, which stays text."""
    return around(name, [escape(printable(text))], kind)


def around(name: str, markup: Iterable[str], kind: str = "") -> str:
    """An element around markup."""
    opening = f'{name} class="{kind}"' if kind else name
    return f"<{opening}>{''.join(markup)}</{name}>"
