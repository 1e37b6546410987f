"""What is to be played: which games, by whom, in which seats and from which seeds."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from itertools import product
from math import prod
from typing import Self

import attrs

from tablekit import BadInput, Game
from tablekit.bots.roster import TRAINED, bot_names
from tablekit.bots.turn import Bot
from tablekit.core.declare.options import spelled
from tablekit.core.internal import rulebook
from tablekit.core.players import Player
from tablekit.core.randomness import derive
from tablekit.core.text import quoted, unknown
from tablekit.driver.jobs import prepared_bot
from tablekit.driver.lineup import lineup
from tablekit.lab.simulation.card_edits import PREFIX, edits_of
from tablekit.lab.simulation.steering import Steering
from tablekit.loading.travel import MOST_GAMES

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
    carried: Mapping[str, Bot] = attrs.field(factory=dict)
    """The trained bots, by name. A worker may not have their files."""
    steering: Steering | None = None
    """What the first player is made to do."""

    @classmethod
    def of(
        cls,
        game: Game,
        players: str | None,
        swept: Mapping[str, str] | None = None,
        *,
        alike: bool = False,
    ) -> Self:
        """Seat `--players`. The game's own bot, or else a quick one, fills the other seats.

        A bot that is named alone fills them itself, if it is a trained one or with `alike`.
        """
        seated = lineup(
            game, players, person=False, filler=rulebook(game).bots.default or QUICK_BOT
        )
        is_alone = players and not {",", "+"} & set(players)
        if is_alone and (bot := seated[0].bot) and (alike or _is_trained(game, bot)):
            seated = lineup(game, ",".join([bot] * game.seats), person=False)
        for player in seated:
            if not player.bot:
                raise BadInput(
                    f"only bots play in a simulation, and "
                    f"{unknown('bot', player.name, bot_names(game))}"
                )
        seats = game.seating.seats
        listed = sorted(seats, key=game.seating.team) if "+" in (players or "") else seats
        bots = dict.fromkeys(str(player.bot) for player in seated)
        carried = {bot: prepared_bot(game, bot) for bot in bots if _is_trained(game, bot)}
        return cls(game, seated, tuple(listed), swept or {}, carried)

    def bot(self, player: int) -> Bot:
        """A player's bot, ready to play."""
        name = str(self.players[player].bot)
        bot = self.carried.get(name) or prepared_bot(self.game, name)
        return partial(self.steering.move, bot) if self.steering and not player else bot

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


def _is_trained(game: Game, bot: str) -> bool:
    return bot.partition(":")[0] == TRAINED and bot not in rulebook(game).bots.own


@attrs.frozen(kw_only=True)
class Plan:
    """`games` matches of each variant. The variants take turns, and all get the same seeds."""

    variants: tuple[Variant, ...]
    games: int
    seed: int
    max_moves: int = 10_000
    max_seconds: float = 60
    """For one move, with the bot's thinking."""
    saves_failures: bool = True
    notes_deals: bool = False
    """Whether the records say which cards each seat was dealt."""

    @property
    def size(self) -> int:
        """How many matches there are in all."""
        return self.games * len(self.variants)

    def seed_of(self, number: int) -> int:
        """A match's seed owes nothing to who plays it, or to how the work is shared out."""
        return derive(self.seed, "simulate") % SEEDS + number


def variant_at(
    point: Mapping[str, str], load: Callable[..., Game], players: str | None, tests_cards: bool
) -> Variant:
    """One of `sweep_points`. `load` is given its seats, its settings and any more house rules."""
    if not (count := point.get("seats", "0")).isdecimal() or len(count) > 9:
        raise BadInput(f"--sweep seats takes whole numbers, not {quoted(count)}")
    traits = {key: value for key, value in point.items() if key.startswith(PREFIX)}
    options = [f"{k}={v}" for k, v in point.items() if k != "seats" and k not in traits]
    game = load(seats := int(count) if "seats" in point else None, options, [])
    if traits:
        game = load(seats, options, [edits_of(game, traits)])
    bots = players or (TRAINED if tests_cards and TRAINED in bot_names(game) else None)
    return Variant.of(game, bots, point, alike=tests_cards)


def sweep_points(sweeps: Sequence[str], fixed: Collection[str]) -> list[dict[str, str]]:
    """Every combination of the `--sweep` flags' values. Options in `fixed` may not be swept."""
    axes: dict[str, list[str]] = {}
    for sweep in sweeps:
        key, _, text = sweep.partition("=")
        key = key.strip() if key.strip().startswith(PREFIX) else spelled(key)
        values = [value.strip() for value in text.split(";" if ";" in text else ",")]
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
