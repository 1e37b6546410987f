"""`--report`: one HTML page that needs nothing else. All text goes through `_tag`."""

from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files

from tablekit.core.text import printable
from tablekit.lab.reports import charts, outline
from tablekit.lab.reports.findings import Finding, findings
from tablekit.lab.reports.outline import Grid
from tablekit.lab.simulation.running import Run
from tablekit.lab.simulation.tally import Tally

MOST_BARS = 60
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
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
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            _tag("title", outline.title(run)),
            f"<style>{style}</style>\n<main>",
            *_body(run),
            "</main>\n</html>\n",
        ]
    )


def _body(run: Run) -> Iterator[str]:
    yield _tag("h1", outline.title(run))
    yield _tag("p", " ".join(outline.conditions(run)), "note")
    yield _findings(outline.headlines(run))
    for cause in run.failures.causes:
        heading, error, command = outline.failure(run, cause)
        lines = [_tag("code", line) for line in (*error.split("\n"), command)]
        yield _around("div", [_tag("strong", heading), *lines], "failure")
    if run.card_tests:
        yield _tag("h2", "Card tests")
        yield _tag("p", _HOW_CARDS_ARE_TESTED, "note")
        yield from map(_charted, outline.card_tests(run.card_tests))
    if run.tallies[1:]:
        grid = outline.sweep(run.tallies)
        yield _tag("h2", "The settings side by side")
        yield _table(grid)
        yield _around("figure", [_tag("figcaption", grid.headings[1]), charts.rates(grid.rows)])
        for tally in run.tallies:
            own = [_findings(findings(tally, len(run.tallies))), *_figures(tally)]
            yield _around("details", [_tag("summary", tally.variant.label), *own])
    else:
        yield from _figures(run.tallies[0])
    yield _tag("footer", _HOW_TO_READ, "note")


def _figures(tally: Tally) -> Iterator[str]:
    if not tally.games:
        yield _tag("p", "No match finished.")
        return
    if tally.is_contest and not tally.is_mirror:
        yield _tag("h2", "Wins by player")
        yield _charted(outline.players(tally))
    yield _tag("h2", "Wins by seat")
    yield _charted(outline.seats(tally))
    yield _tag("h2", "How the matches went")
    facts = [_tag("dt", name) + _tag("dd", fact) for name, fact in outline.facts(tally).items()]
    yield _around("div", [_around("dl", facts), charts.lengths(tally)], "beside")
    yield _tag("h2", "Actions")
    yield _tag("p", _NOT_A_CAUSE, "note")
    yield _charted(outline.actions(tally))
    for action, grid in outline.cards(tally).items():
        yield _tag("h2", f"Cards, for the action {action}")
        yield _charted(grid)


def _findings(found: Iterable[Finding]) -> str:
    items = []
    for finding in found:
        parts = enumerate(finding.text.split("`"))
        text = "".join(_tag("code" if at % 2 else "span", part) for at, part in parts)
        items.append(_around("li", [text], "found" if finding.claim else ""))
    return _around("ul", items, "findings")


def _charted(grid: Grid) -> str:
    chart = charts.rates(grid.rows) if len(grid.rows) <= MOST_BARS else ""
    return _around("div", [_table(grid), chart], "beside")


def _table(grid: Grid) -> str:
    rows = [_around("tr", [_tag("th", heading) for heading in grid.headings])]
    for row in grid.rows:
        rows.append(_around("tr", [_tag("td", cell) for cell in (row.label, *row.cells)]))
    return _around("div", [_around("table", rows)], "scrolls")


def _tag(name: str, text: str, kind: str = "") -> str:
    return _around(name, [escape(printable(text))], kind)


def _around(name: str, markup: Iterable[str], kind: str = "") -> str:
    opening = f'{name} class="{kind}"' if kind else name
    return f"<{opening}>{''.join(markup)}</{name}>"
