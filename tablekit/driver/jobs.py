"""A bot's move as a piece of work, for this thread, another, or another machine."""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import Self

import attrs

from tablekit import Match, Move
from tablekit.bots.roster import best_bot, bot_named, suggest
from tablekit.core.internal import knowledge
from tablekit.core.randomness import derive

prepared_bot = lru_cache(maxsize=256)(bot_named)
"""A game's own bot may first download something, which is done once in each process."""


def bots_seed(seed: int, number: int = 1) -> int:
    """The bots' seed in a match of a series. Saves of failures rely on it, so it never changes."""
    return derive(seed, "bots", number)


def time_to_speak(thoughts: Sequence[float], pace: float) -> float:
    """The seconds that bots take over a question, which must not tell whether any could answer.

    So it is long enough to think in, going by how long their latest ordinary moves took.
    """
    return max(pace, max(thoughts[-3:], default=2 * pace)) * random.uniform(1, 2)


@attrs.define
class BotJob:
    """Call it for the move. It can be pickled, and the bot is given its seat's view alone."""

    match: Match
    seat: int
    bot: str | None
    """None for a hint."""
    seed: int
    people: tuple[int, ...]

    def __call__(self) -> Move:
        game = self.match.game
        bot = prepared_bot(game, self.bot or best_bot(game))
        return suggest(self.match, self.seat, bot, self.seed, people=self.people)

    def detached(self) -> Self:
        """The same job on a match of its own, for another thread."""
        knowledge(self.match, self.seat)  # Kept up here, or each copy would read the whole log.
        return attrs.evolve(self, match=self.match.copy())
