"""Square picture cards, and a board whose path winds from the start to the finish."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

import tablekit as tk
from tablekit_compatibility.about import DOUBLED_AT, TOKEN, Options

_STEP, _EDGE = 100, 18
_FILLS = {1: "#d8c6f5", 2: "#a9dcf5", 3: "#b9e6a8", 4: "#ffe08a", 5: "#ffb3a3"}


@tk.hookimpl
def tablekit_looks(options: Options) -> tk.Looks:
    topics = tk.Face(
        when=lambda card: "topics" in card.traits,
        title=lambda card: "Topics",
        text=_numbered,
        stats=[],
        colour="#0e9aa7",
        back="teal",
    )
    tap = "double" if options.double_up else ""
    return tk.Looks(
        faces=[topics, tk.Face(back="blue")],
        zones={
            "picks": tk.ZoneLook(tap=tap, room=max(options.track), mark=_token),
            "topic": tk.ZoneLook(at="top", large=True),
            "position": _board(options.track),
        },
        shape="square",
    )


def _token(card: tk.Card, view: tk.View) -> str:
    """Until the reveal, the only picks that a player sees are their own."""
    if view.seat is None or view.phase != "double":
        return ""
    team, picks = view.game.seating.team(view.seat), enumerate(view["picks", view.seat], 1)
    return TOKEN * any(view.counters[DOUBLED_AT[at], team] for at, pick in picks if pick is card)


def _numbered(card: tk.Card) -> str:
    return "\n".join(f"{roll}. {topic}" for roll, topic in enumerate(card.topics.split("\n"), 1))


def _arrow(start: tuple[float, float], end: tuple[float, float]) -> str:
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    turn = 90 if end[1] > start[1] else 0 if end[0] > start[0] else 180
    placing = f"translate({x} {y}) rotate({turn})"
    return f'<path d="M-6-11L8 0L-6 11Z" fill="#8b93a3" transform="{placing}"/>'


def _board(track: Sequence[int]) -> tk.ZoneLook:
    stops = len(track) + 1
    rows = ceil((stops / 4.4) ** 0.5)
    columns = max(ceil(stops / rows), 6)
    centres = []
    for stop in range(stops):
        row, along = divmod(stop, columns)
        column = columns - 1 - along if row % 2 else along
        centres.append((_EDGE + (column + 0.5) * _STEP, _EDGE + (row + 0.5) * _STEP))
    width, height = columns * _STEP + 2 * _EDGE, ceil(stops / columns) * _STEP + 2 * _EDGE
    path = "M" + "L".join(f"{x} {y}" for x, y in centres)
    spaces = "".join(
        f'<circle cx="{x}" cy="{y}" r="38" fill="{_FILLS[picks]}"/>'
        f'<text x="{x}" y="{y + 19}" fill="#22304a">{picks}</text>'
        for (x, y), picks in zip(centres, track, strict=False)
    )
    arrows = "".join(_arrow(*pair) for pair in pairwise(centres))
    board = f"""<svg viewBox="0 0 {width} {height}" font-size="54" font-weight="bold"
 font-family="Helvetica, Arial, sans-serif" text-anchor="middle">
<rect x="3" y="3" width="{width - 6}" height="{height - 6}" rx="58" fill="#22304a"
 stroke="#f0b93a" stroke-width="6"/>
<path d="{path}" fill="none" stroke="#fffaf0" stroke-width="86" stroke-linecap="round"
 stroke-linejoin="round"/>{arrows}{spaces}
<g transform="translate({centres[-1][0]} {centres[-1][1]})"><circle r="48" fill="#e5484d"/>
<path d="M0-36L10-13L35-11L16 6L22 30L0 17L-22 30L-16 6L-35-11L-10-13Z" fill="#ffe08a"/></g>
</svg>"""
    points = [(round(x / width, 4), round(y / height, 4)) for x, y in centres]
    return tk.ZoneLook(at="bottom", backdrop=board, points=points)
