"""Charts as inline SVG, with no script in them and nothing to fetch."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import Any

import pygal
from pygal.style import Style

from tablekit.core.players import printable
from tablekit.lab.reports.outline import Row
from tablekit.lab.simulation.estimates import Mean
from tablekit.lab.simulation.tally import Tally

WIDTH = 480
ROW = 26
"""The height of a table's row in page.css."""
AXIS = 35
MOST_BINS = 30
LONGEST_LABEL = 24

_STYLE = Style(
    background="transparent",
    plot_background="transparent",
    foreground="#39414d",
    foreground_strong="#39414d",
    foreground_subtle="#c9ced6",
    colors=("#6f9fd8",),
    ci_colors=("#1b2430",),
    opacity=1,
    opacity_hover=1,
    font_family="system-ui, sans-serif",
    label_font_size=13,
    major_label_font_size=13,
    title_font_size=13,
    guide_stroke_color="#dde1e7",
    major_guide_stroke_color="#dde1e7",
    guide_stroke_dasharray="none",
    major_guide_stroke_dasharray="none",
)
_COMMON = {"width": WIDTH, "style": _STYLE, "show_legend": False, "js": [], "margin": 12}


def rates(rows: Sequence[Row]) -> str:
    """A bar for each row's rate, with its 95% interval, level with that row of a table."""
    if not any(row.rate.count for row in rows):
        return ""
    highest = 100 * max(row.rate.interval[1] for row in rows if row.rate.count)
    step = next(step for step in (1, 2, 5, 10, 20) if highest <= 6 * step)
    ticks = list(range(0, ceil(highest / step) * step + 1, step))
    slack = 0.02 * ROW * len(rows)  # What pygal leaves empty at each end of its bars.
    chart = pygal.HorizontalBar(
        height=ROW * (len(rows) + 1) + slack + AXIS,
        margin_top=max(ROW - slack, 0.1),
        range=(0, ticks[-1]),
        x_labels=[_label(row.label) for row in reversed(rows)],
        y_labels=ticks,
        value_formatter=lambda value: f"{value:.0f}%",
        **_COMMON,
    )
    chart.add("", [_bar(row.rate) for row in reversed(rows)])
    return _svg(chart)


def lengths(tally: Tally) -> str:
    """A histogram of the moves in a match, unless they all took the same."""
    shortest, longest = min(tally.lengths), max(tally.lengths)
    if shortest == longest:
        return ""
    wide = ceil((longest - shortest + 1) / MOST_BINS)
    bins: Counter[int] = Counter()
    for moves, count in tally.lengths.items():
        bins[moves - (moves - shortest) % wide] += count
    chart = pygal.Histogram(
        height=240,
        x_title="moves in a match",
        y_title="matches",
        max_scale=6,
        order_min=0,
        include_x_axis=True,
        truncate_label=-1,
        **_COMMON,
    )
    chart.add("", [(count, start - 0.5, start + wide - 0.5) for start, count in bins.items()])
    return _svg(chart)


def _bar(rate: Mean) -> dict[str, Any] | None:
    low, high = (100 * end for end in rate.interval)
    return {"value": 100 * rate.value, "ci": {"low": low, "high": high}} if rate.count else None


def _label(text: str) -> str:
    text = printable(text)
    return text if len(text) <= LONGEST_LABEL else f"{text[: LONGEST_LABEL - 1]}…"


def _svg(chart: Any) -> str:
    chart.add_xml_filter(_inert)
    return str(chart.render(disable_xml_declaration=True))


def _inert(root: Any) -> Any:
    """Without pygal's script, its comments and what only that script would read."""
    for parent in list(root.iter()):
        for child in list(parent):
            if not isinstance(child.tag, str) or child.tag in ("script", "desc", "title"):
                parent.remove(child)
    root.set("aria-hidden", "true")  # The table beside each chart has the same figures.
    return root
