"""Charts as inline SVG, with no script in them and nothing to fetch. page.css colours them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from math import ceil

from tablekit.core.text import printable
from tablekit.lab.reports.outline import FigureRow
from tablekit.lab.simulation.tally import Totals

WIDTH = 480
ROW = 26
"""The height of a table's row in page.css."""
MOST_BINS = 30
LONGEST_LABEL = 24
_LETTER, _MARGIN, _TALL = 7, 20, 180


def rates(rows: Sequence[FigureRow]) -> str:
    """A bar for each row's rate, with its 95% interval, level with that row of a table."""
    if not any(row.rate.count for row in rows):
        return ""
    ticks = _ticks(100 * max(row.rate.interval[1] for row in rows if row.rate.count))
    labels, bottom = [_label(row.label) for row in rows], ROW * (len(rows) + 1)
    left = _LETTER * max(map(len, labels)) + _MARGIN
    scale, parts = 100 * (WIDTH - _MARGIN - left) / ticks[-1], []
    for tick in ticks:
        x = left + scale * tick / 100
        parts += [_path("guide", f"M{x:.1f} {ROW}V{bottom}"), _text(x, bottom + 14, f"{tick}%")]
    for number, (row, label) in enumerate(zip(rows, labels, strict=True)):
        y = ROW * (number + 1.5)
        parts.append(_text(left - 6, y, label, "end"))
        if row.rate.count:
            low, high = (f"{left + scale * end:.1f}" for end in row.rate.interval)
            parts.append(_bar(left, y - 9, scale * row.rate.value, 18))
            parts.append(_path("interval", f"M{low} {y - 4}v8m0 -4H{high}m0 -4v8"))
    return _svg(bottom + ROW, parts)


def lengths(tally: Totals) -> str:
    """A histogram of the moves in a match, unless they all took the same."""
    shortest, longest = min(tally.lengths), max(tally.lengths)
    if shortest == longest:
        return ""
    wide = ceil((longest - shortest + 1) / MOST_BINS)
    bins: Counter[int] = Counter()
    for moves, count in tally.lengths.items():
        bins[(moves - shortest) // wide] += count
    ticks, left, bottom = _ticks(max(bins.values())), 3 * _MARGIN, _TALL + 2 * _MARGIN
    step, scale = (WIDTH - _MARGIN - left) / (max(bins) + 1), _TALL / ticks[-1]
    parts = [_text(left, 14, "matches"), _text(WIDTH / 2, bottom + 34, "moves in a match")]
    for tick in ticks:
        y = bottom - scale * tick
        parts.append(_path("guide", f"M{left} {y:.1f}H{WIDTH - _MARGIN}"))
        parts.append(_text(left - 6, y, f"{tick:,}", "end"))
    for at, count in bins.items():
        parts.append(_bar(left + at * step, bottom - scale * count, step - 1, scale * count))
    for at in range(0, max(bins) + 1, max(bins) // 6 + 1):
        parts.append(_text(left + (at + 0.5) * step, bottom + 14, f"{shortest + at * wide:,}"))
    return _svg(bottom + 46, parts)


def _ticks(highest: float) -> range:
    """Round numbers from 0 to at least `highest`, in six steps at most."""
    steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    step: int = next(step for step in steps if highest <= 6 * step)
    return range(0, max(ceil(highest / step), 1) * step + 1, step)


def _label(text: str) -> str:
    text = printable(text)
    return text if len(text) <= LONGEST_LABEL else f"{text[: LONGEST_LABEL - 1]}…"


def _bar(x: float, y: float, width: float, height: float) -> str:
    return _path("bar", f"M{x:.1f} {y:.1f}h{width:.1f}v{height:.1f}H{x:.1f}z")


def _path(kind: str, outline: str) -> str:
    return f'<path class="{kind}" d="{outline}"/>'


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def _svg(height: int, parts: Iterable[str]) -> str:
    # Hidden from screen readers, since the table beside each chart has the same figures.
    return f'<svg viewBox="0 0 {WIDTH} {height}" aria-hidden="true">{"".join(parts)}</svg>'
