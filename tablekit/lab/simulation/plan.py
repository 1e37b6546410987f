"""What is to be played: which games, by whom, in which seats and from which seeds."""

from collections.abc import Collection, Mapping, Sequence
from itertools import product
from math import prod
from typing import Self

import attrs

from tablekit.bots.roster import bot_names
from tablekit.core.declare.options import spelled
from tablekit.core.errors import BadInput
from tablekit.core.internal import rulebook
from tablekit.core.play.game import Game
from tablekit.core.players import Player
from tablekit.core.randomness import derive
from tablekit.core.text import quoted, unknown
from tablekit.driver.lineup import lineup
from tablekit.plugins.travel import MOST_GAMES

QUICK_BOT = "greedy"
SEEDS = 10**10
"""Matches' seeds start below this, so that a spreadsheet keeps all their digits."""


@attrs.frozen
class Variant:
    """One form of the game, with its players as they sit in the first match."""

    game: Game
    players: tuple[Player, ...]
    listed: tuple[int, ...]
    """The players' places in `players`, in the order in which they were named."""
    swept: Mapping[str, str]

    @classmethod
    def of(cls, game: Game, players: str | None, swept: Mapping[str, str] | None = None) -> Self:
        """Seat `--players`. The game's own bot, or else a quick one, fills the other seats."""
        seated = lineup(
            game, players, person=False, filler=rulebook(game).bots.default or QUICK_BOT
        )
        for player in seated:
            if not player.bot:
                raise BadInput(
                    f"only bots play in a simulation, and "
                    f"{unknown('bot', player.name, bot_names(game))}"
                )
        seats = game.seating.seats
        listed = sorted(seats, key=game.seating.team) if "+" in (players or "") else seats
        return cls(game, seated, tuple(listed), swept or {})

    @property
    def label(self) -> str:
        """What sets it apart in a sweep, such as `copies=4`."""
        return " ".join(f"{key}={value}" for key, value in self.swept.items())

    def seat_of(self, player: int, number: int) -> int:
        """Everyone moves on one seat a match, which keeps partners together."""
        return (player + number) % len(self.players)

    def seated(self, number: int) -> tuple[Player, ...]:
        """The player in each seat, in the match of this number."""
        shift = -number % len(self.players)
        return self.players[shift:] + self.players[:shift]


@attrs.frozen(kw_only=True)
class Plan:
    """`games` matches of each variant. The variants take turns, and all get the same seeds."""

    variants: tuple[Variant, ...]
    games: int
    seed: int
    max_moves: int
    max_seconds: float
    """For one move, with the bot's thinking."""

    @property
    def size(self) -> int:
        """How many matches there are in all."""
        return self.games * len(self.variants)

    def seed_of(self, number: int) -> int:
        """A match's seed owes nothing to who plays it, or to how the work is shared out."""
        return derive(self.seed, "simulate") % SEEDS + number


def sweep_points(sweeps: Sequence[str], fixed: Collection[str]) -> list[dict[str, str]]:
    """Every combination of the `--sweep` flags' values. Options in `fixed` may not be swept."""
    axes: dict[str, list[str]] = {}
    for sweep in sweeps:
        key, _, text = sweep.partition("=")
        key, values = spelled(key), [v.strip() for v in text.split(";" if ";" in text else ",")]
        values = [value for value in values if value]
        if not key or not values:
            raise BadInput(f"--sweep takes KEY=A,B,C, not {quoted(sweep)}")
        if key in axes or key in map(spelled, fixed):
            raise BadInput(f"{quoted(key)} is given twice; put all its values in one --sweep")
        if twice := [value for at, value in enumerate(values) if values.index(value) < at]:
            raise BadInput(
                f"--sweep has {quoted(twice[0])} twice; put ; between values that hold commas"
            )
        axes[key] = values
    if (count := prod(map(len, axes.values()))) > MOST_GAMES:
        raise BadInput(f"a sweep compares at most {MOST_GAMES} settings, not {count:,}")
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
