"""The bot `trained`, which plays what was learnt and does not search."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf, log
from typing import Any

import numpy as np

from tablekit.bots.network.file import Learnt, decoded, encoded
from tablekit.bots.network.numbers import Vector
from tablekit.bots.network.observation import encoder_of
from tablekit.bots.network.policy import Policy, Posed, network_of
from tablekit.bots.pieces import has_amount
from tablekit.bots.standing import has_sides
from tablekit.bots.turn import Turn, is_hopeless, match_of, move_of, options_of
from tablekit.core.internal import RESIGN, is_sealed_now, question_in
from tablekit.core.play.game import Game
from tablekit.core.rulebook.moves import Move

LOOSE, MILD = (0.75, 1, 1.5, 2, 3, 4), (1.5, 2)
"""The temperatures at which a loose bot may draw. Its bets and answers are mixed already."""
FAVOURITES_SHARE = 0.42
BLUNDER = 1e-4
"""It never strays to a move that the policy gives less than this much of its favourite's chance."""


class Trained:
    """It travels to other processes and machines as the content of its file."""

    def __init__(self, learnt: Learnt) -> None:
        network_of(learnt)  # So that a bad file is refused before play begins.
        self.learnt = learnt
        self._content: bytes | None = None

    def __call__(self, turn: Turn, *, is_loose: bool = False) -> Move:
        """If it `is_loose`, it often begins a move that it thinks the next best thing.

        It never strays in a bid or the rest of a set, where a slip looks senseless.
        """
        policy = policy_of(self, turn.game)
        if is_hopeless(turn):
            return RESIGN
        begun: tuple[Move, ...] = ()
        while not (move := move_of(turn, begun)):
            options, chosen = options_of(turn, begun), 0
            if len(options) > 1:
                log_odds = log_odds_at(policy, turn, begun, options)
                temperature = self.learnt.temperature
                if is_loose and not begun and not any(map(has_amount, options)):
                    tried = MILD if self.is_betting(turn) or question_in(match_of(turn)) else LOOSE
                    log_odds, temperature = _loosened(log_odds, temperature, tried)
                chosen = policy.draw(log_odds, turn.rng, temperature)
            begun += (options[chosen],)
        return move

    def is_betting(self, turn: Turn) -> bool:
        """Whether it plays for stakes against others, who see its move before they make theirs."""
        is_for_stakes = has_sides(turn.game) and not self.learnt.reward.win
        return is_for_stakes and not is_sealed_now(match_of(turn))

    def knows_the_actions_of(self, game: Game) -> bool:
        """An option may bring in an action that it never trained with."""
        known = {term.partition(" ")[0] for term in self.learnt.terms}
        return all(move.action in known for move in encoder_of(game).moves)

    def __reduce__(self) -> tuple[Any, ...]:
        self._content = self._content or encoded(self.learnt)
        return _arrived, (self._content,)


def _loosened(log_odds: Vector, least: float, tried: Sequence[float]) -> tuple[Vector, float]:
    """The odds less blunders, and the highest temperature that leaves the favourite its share."""
    behind = log_odds - log_odds.max()
    behind[behind < log(BLUNDER)] = -inf
    shares = {each: 1 / np.exp(behind / each).sum() for each in tried}
    return behind, max([least, *(t for t, share in shares.items() if share >= FAVOURITES_SHARE)])


def log_odds_at(
    policy: Policy, turn: Turn, begun: Sequence[Move], options: Sequence[Move]
) -> Vector:
    """The log of the chance that a policy gives each option."""
    seen = policy.encoder.observe(match_of(turn), turn.seat, begun)
    return policy.judge([Posed(turn.seat, seen, options)]).log_odds


@lru_cache(maxsize=128)
def policy_of(bot: Trained, game: Game) -> Policy:
    """A bot's policy, fitted to a game once."""
    return Policy(game, bot.learnt)


@lru_cache(maxsize=8)
def _arrived(content: bytes) -> Trained:
    return Trained(decoded(content))
