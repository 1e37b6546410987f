"""Balance reports, which `tablekit simulate` makes, and the learning environment."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from tablekit.loading.installing import needing

if TYPE_CHECKING:
    from tablekit import Game
    from tablekit.bots.network.observation import Encoder
    from tablekit.loading.discovery import Source

__all__ = ["encoder", "pettingzoo_env"]


def encoder(game: "Game") -> "Encoder":
    """What turns a seat's side of a match into numbers, for the environment and for training."""
    from tablekit.bots.network.observation import encoder_of

    return encoder_of(game)


def pettingzoo_env(
    game: "Source",
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    house_rules: "Iterable[Source]" = (),
    *,
    max_moves: int = 10_000,
    render_mode: str | None = None,
) -> Any:
    """A PettingZoo AEC environment for a game, which is named as for `tablekit.load`.

    Seat n is the agent `player_n`, and action n is `env.moves[n]`. At the end a winner is given
    1, a loser -1, and everyone in a draw 0. A match is truncated after `max_moves`.
    `render_mode` is "ansi" for text, or "human" to print each move.
    """
    from tablekit.loading.loader import load

    with needing("rl", "pettingzoo_env"):
        from tablekit.lab.environment import Environment, InOrder

    loaded = load(game, seats, options, house_rules)
    return InOrder(Environment(loaded, max_moves, render_mode))
