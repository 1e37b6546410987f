"""A game's rules, moves and options, in words."""

import attrs

from tablekit import Game
from tablekit.core.declare.options import as_typed, options_of
from tablekit.core.internal import rulebook, usage
from tablekit.core.text import printable


@attrs.frozen
class Leaflet:
    """What comes in the box."""

    title: str
    players: str
    paragraphs: tuple[str, ...]
    """Each on one line. The first is enough to start on, and a list item begins with `- `."""
    house_rules: tuple[tuple[str, str], ...]
    """The name and summary of each that is in force."""
    moves: tuple[tuple[str, str], ...]
    """How each action is typed, and what it does."""
    options: tuple[tuple[str, str], ...]
    """Each `name=value`, and what it means."""


def leaflet_of(game: Game) -> Leaflet:
    """The leaflet of a game as it was loaded."""
    about = game.about
    blocks = (about.rules or about.summary).replace("\n- ", "\n\n- ").split("\n\n")
    options = []
    for name, option in options_of(about.options).items():
        value = getattr(game.options, name)
        default = "" if value == option.default else f"; usually {as_typed(option.default)}"
        meaning = f"{option.help} ({option.allowed}{default})".strip()
        options.append((printable(f"{name}={as_typed(value)}"), printable(meaning)))
    return Leaflet(
        title=printable(about.title),
        players=about.players,
        paragraphs=tuple(printable(" ".join(block.split())) for block in blocks if block.strip()),
        house_rules=tuple((each.name, printable(each.summary)) for each in game.house_rules),
        moves=tuple((usage(o), printable(o.action.help)) for o in rulebook(game).offers.values()),
        options=tuple(options),
    )
