"""A player for checks: it is quick, tries everything, and plays well enough to reach the end.

Mostly it moves at random. Random play never knocks at rummy and soon gives up at patience, so it
also keeps away from moves that just end the match, and takes up habits when nothing is happening.
"""

from collections.abc import Sequence
from random import Random

import attrs

from tablekit import Card, Game, Match, Move
from tablekit.core.internal import rulebook

_AIMLESS_MOVES = 600
"""Before these, a match is played at random."""
_PATIENCE = 200
"""Moves with no change of score, after which habits are changed."""
_LOOKS = 24


@attrs.frozen
class Habits:
    """How keen it is on each action, and for each the trait of which it wants most or least."""

    keenness: dict[str, float]
    tastes: dict[str, tuple[str, int]]
    is_greedy: bool
    """Whether it goes by the game's own score of a position."""

    def liking(self, move: Move) -> float:
        """How much it likes a move's cards, beside those of others of the same action."""
        trait, sign = self.tastes[move.action]
        singles = (one for each in move.args for one in (each if type(each) is tuple else [each]))
        values = (getattr(card, trait, 0) for card in singles if isinstance(card, Card))
        return sign * sum(value for value in values if isinstance(value, int | float))


@attrs.define
class Explorer:
    """It remembers, from match to match, the habits that made something happen."""

    game: Game
    _fruitful: list[Habits] = attrs.field(factory=list)
    _habits: Habits | None = None
    _scores: object = None
    _changed_at: int = 0

    def choose(self, match: Match, seat: int, made: int, rng: Random) -> Move:
        """A legal move, after so many have been `made` in this match."""
        legal = match.legal_moves(seat)
        self._review(match, made, rng)
        move = self._by_habit(match, seat, self._habits, rng) if self._habits else rng.choice(legal)
        if made < _AIMLESS_MOVES and not move.args and len(legal) > 1 and rng.random() < 0.99:
            after = match.copy()
            after.play(seat, move)
            if after.result and seat not in after.result.winners and _is_giving_up(match, after):
                return rng.choice([each for each in _some(legal, rng) if each != move])
        return move

    def _review(self, match: Match, made: int, rng: Random) -> None:
        if made < _AIMLESS_MOVES:
            self._habits = None
        if not made or match.scores != self._scores:
            self._scores, self._changed_at = match.scores, made
            self._fruitful += filter(None, [self._habits])
        elif made >= _AIMLESS_MOVES and made - self._changed_at >= _PATIENCE:
            is_known = self._fruitful and rng.random() < 0.7
            self._habits = rng.choice(self._fruitful) if is_known else self._new_habits(rng)
            self._changed_at = made

    def _new_habits(self, rng: Random) -> Habits:
        book = rulebook(self.game)
        numbers = {t for card in book.copies for t, v in card.traits.items() if type(v) is int}
        actions, traits = [*book.offers, "pass"], sorted(numbers) or [""]
        return Habits(
            keenness={name: rng.choice((0.1, 1, 10)) for name in actions},
            tastes={name: (rng.choice(traits), rng.choice((-1, 0, 1))) for name in actions},
            is_greedy=bool(book.bots.score) and rng.random() < 0.5,
        )

    def _by_habit(self, match: Match, seat: int, habits: Habits, rng: Random) -> Move:
        moves = _some(match.legal_moves(seat), rng)
        if habits.is_greedy and rng.random() < 0.9:
            return max(moves, key=lambda move: _standing_after(match, seat, move))
        actions = sorted({move.action for move in moves})
        (action,) = rng.choices(actions, [habits.keenness[each] for each in actions])
        return max((move for move in moves if move.action == action), key=habits.liking)


def _some(moves: Sequence[Move], rng: Random) -> list[Move]:
    return rng.sample(moves, min(len(moves), _LOOKS))


def _is_giving_up(before: Match, after: Match) -> bool:
    """Whether a move ended the match with no card moving, as a showdown's would."""
    return all(entry["kind"] != "move" for entry in after.view(None, before.log_length).log)


def _standing_after(match: Match, seat: int, move: Move) -> float:
    after = match.copy()
    after.play(seat, move)
    return after.evaluate(seat) or 0
