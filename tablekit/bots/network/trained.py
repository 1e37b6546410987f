"""The bot `trained`, which plays what was learnt and does not search."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from tablekit import Game, Move
from tablekit.bots.network.file import Learnt, decoded, encoded, read_learnt
from tablekit.bots.network.numbers import Vector
from tablekit.bots.network.observation import encoder_of
from tablekit.bots.network.policy import Policy, network_of
from tablekit.bots.turn import Turn, is_hopeless, match_of, move_of, options_of
from tablekit.core.internal import RESIGN
from tablekit.files.disk import stamp_of


class Trained:
    """It travels to other processes and machines as the content of its file."""

    def __init__(self, learnt: Learnt) -> None:
        network_of(learnt)  # So that a bad file is refused before play begins.
        self.learnt = learnt
        self._content: bytes | None = None

    def __call__(self, turn: Turn) -> Move:
        policy = policy_of(self, turn.game)
        if is_hopeless(turn):
            return RESIGN
        begun: tuple[Move, ...] = ()
        while not (move := move_of(turn, begun)):
            if len(options := options_of(turn, begun)) > 1:
                log_odds = log_odds_at(policy, turn, begun, options)
                options = [policy.draw(options, log_odds, turn.rng)]
            begun += (options[0],)
        return move

    def knows_the_actions_of(self, game: Game) -> bool:
        """An option may bring in an action that it never trained with."""
        known = {term.partition(" ")[0] for term in self.learnt.terms}
        return all(move.action in known for move in encoder_of(game).moves)

    def __reduce__(self) -> tuple[Any, ...]:
        self._content = self._content or encoded(self.learnt)
        return _arrived, (self._content,)


def log_odds_at(
    policy: Policy, turn: Turn, begun: Sequence[Move], options: Sequence[Move]
) -> Vector:
    """The log of the chance that a policy gives each option."""
    seen = policy.encoder.observe(match_of(turn), turn.seat, begun)
    return policy.judge([(turn.seat, seen, options)])[0][1]


@lru_cache(maxsize=128)
def policy_of(bot: Trained, game: Game) -> Policy:
    """A bot's policy, fitted to a game once."""
    return Policy(game, bot.learnt)


def trained_in(path: Path, game: Game) -> Trained:
    """The bot in a file, which is read again only once it has changed."""
    return _read(path, game, *stamp_of(path))


@lru_cache(maxsize=8)
def _read(path: Path, game: Game, *_stamp: int) -> Trained:
    return Trained(read_learnt(path, game))


@lru_cache(maxsize=8)
def _arrived(content: bytes) -> Trained:
    return Trained(decoded(content))
