"""The bot `trained`, which plays what was learnt and does not search."""

from functools import lru_cache
from typing import Any

from tablekit.bots.learnt.file import Learnt, decoded, encoded
from tablekit.bots.learnt.policy import Asked, Policy, network_of
from tablekit.bots.pieces import completed
from tablekit.bots.turn import Turn, match_of, options_of
from tablekit.core.play.game import Game
from tablekit.core.rulebook.moves import Move


class Trained:
    """It travels to other processes and machines as the content of its file."""

    def __init__(self, learnt: Learnt) -> None:
        network_of(learnt)  # So that a bad file is refused before play begins.
        self.learnt = learnt
        self._content: bytes | None = None

    def __call__(self, turn: Turn) -> Move:
        match, seat, policy = match_of(turn), turn.seat, policy_of(self, turn.game)
        begun: list[Move] = []
        while (move := completed(match, seat, begun)) is None:
            options = options_of(turn, begun)
            chosen = 0
            if len(options) > 1:
                asked = Asked(seat, policy.encoder.observe(match, seat), options)
                chosen = policy.draw(policy.judge([asked]).log_odds, turn.rng)
            begun.append(options[chosen])
        return move

    def __reduce__(self) -> tuple[Any, ...]:
        self._content = self._content or encoded(self.learnt)
        return _arrived, (self._content,)


@lru_cache(maxsize=128)
def policy_of(bot: Trained, game: Game) -> Policy:
    """A bot's policy, fitted to a game once."""
    return Policy(game, bot.learnt)


@lru_cache(maxsize=8)
def _arrived(content: bytes) -> Trained:
    return Trained(decoded(content))
