"""The bot `trained`, which plays what was learnt and does not search."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from tablekit.bots.learnt.file import Learnt, decoded, encoded
from tablekit.bots.learnt.numbers import Vector
from tablekit.bots.learnt.policy import Policy, Posed, network_of
from tablekit.bots.pieces import Fork
from tablekit.bots.turn import Turn, first_fork, is_hopeless, options_of
from tablekit.core.play.game import Game
from tablekit.core.rulebook.moves import RESIGN, Move


class Trained:
    """It travels to other processes and machines as the content of its file."""

    def __init__(self, learnt: Learnt) -> None:
        network_of(learnt)  # So that a bad file is refused before play begins.
        self.learnt = learnt
        self._content: bytes | None = None

    def __call__(self, turn: Turn, looseness: float = 1) -> Move:
        """With `looseness` above 1, it strays more often to moves that it thinks nearly as good."""
        policy = policy_of(self, turn.game)
        at: Fork | Move = RESIGN if is_hopeless(turn) else first_fork(turn)
        while isinstance(at, Fork):
            options, chosen = options_of(turn, at), 0
            if len(options) > 1:
                chosen = policy.draw(log_odds_at(policy, at, options) / looseness, turn.rng)
            at = at.then(options[chosen])
        return at

    def __reduce__(self) -> tuple[Any, ...]:
        self._content = self._content or encoded(self.learnt)
        return _arrived, (self._content,)


def log_odds_at(policy: Policy, fork: Fork, options: Sequence[Move]) -> Vector:
    """The log of the chance that a policy gives each option."""
    seen = policy.encoder.observe(fork.match, fork.seat, fork.begun)
    return policy.judge([Posed(fork.seat, seen, options)]).log_odds


@lru_cache(maxsize=128)
def policy_of(bot: Trained, game: Game) -> Policy:
    """A bot's policy, fitted to a game once."""
    return Policy(game, bot.learnt)


@lru_cache(maxsize=8)
def _arrived(content: bytes) -> Trained:
    return Trained(decoded(content))
