"""Square tiles of earth, with tunnels that run to the middle of their edges."""

import tablekit as tk
from tablekit import Card

EARTH, WALL, FLOOR = "#6b4527", "#3f2715", "#f0d9a8"
ENDS = {"N": "50 -5", "E": "105 50", "S": "50 105", "W": "-5 50"}
PEBBLES = ((14, 16, 4), (22, 25, 2), (84, 13, 3), (87, 83, 4), (77, 89, 2), (13, 85, 3))
CARROT = (
    '<g transform="rotate(35 50 50)" stroke="#3f2715" stroke-width="2" stroke-linejoin="round">'
    '<path d="M50 37 37 20l9 2 4-9 4 9 9-2z" fill="#3c9d3c"/>'
    '<path d="M38 40q12-10 24 0L52 82h-4z" fill="#f2711c"/>'
    '<path d="M41 49h8m2 10h6m-12 8h5" fill="none"/></g>'
)
RABBIT = (
    '<g fill="#fff" stroke="#3f2715" stroke-width="2">'
    '<ellipse cx="43" cy="38" rx="5" ry="14"/><ellipse cx="57" cy="38" rx="5" ry="14"/>'
    '<circle cx="50" cy="58" r="14"/><path d="M44 53v4m12-4v4m-9 5 3 2 3-2" fill="none"/></g>'
)


def art(tile: Card) -> str:
    first, *others = (ENDS[edge] for edge in tile.exits)
    if len(others) == 1:
        way = f"M{first}C50 50 50 50 {others[0]}"
    else:
        way = "".join(f"M{end}L50 50" for end in (first, *others))
    room = {"Hole": 30, "Den": 22}.get(tile.name, 0)
    tunnel = "".join(
        f'<path d="{way}" fill="none" stroke="{colour}" stroke-width="{24 + 2 * rim}"/>'
        f'<circle cx="50" cy="50" r="{room and room + rim}" fill="{colour}"/>'
        for colour, rim in ((WALL, 4), (FLOOR, 0))
    )
    pebbles = "".join(f'<circle cx="{x}" cy="{y}" r="{r}" fill="#8a6240"/>' for x, y, r in PEBBLES)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">'
        f'<rect width="100" height="100" fill="{EARTH}"/>{pebbles}{tunnel}'
        f"{CARROT * tile.carrots}{RABBIT * (tile.name == 'Hole')}</svg>"
    )


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    tile = tk.Face(art=art, full_art=True, paths="exits", colour="#a9714b", hidden=["carrots"])
    return tk.Looks(faces=[tile], shape="square")
