"""Samples that heed a move which hides something, as a claim or a sealed bid does.

Each is dealt from just before that move, and the policy makes the move. It is kept if the seat
then sees all that it really saw. So a deal comes up as often as it would have led to this.
"""

from collections.abc import Iterator
from itertools import islice

from tablekit import Match
from tablekit.bots.dead_ends import DeadEnds
from tablekit.bots.turn import Bot, Turn, match_of, turn_of
from tablekit.core.internal import before_hidden_moves, events, log_as_seen, rulebook

MOST_TRIES = 24
"""After so many deals in a row that went otherwise, the samples are plain ones."""
_CARDS_A_UNIT, _UNITS_A_MOVE = 16, 14
"""The network judges these moves one at a time, which is far slower than many at once."""


class Deals:
    """The samples for one decision. `work` is what they have cost, in the search's units."""

    def __init__(self, turn: Turn, bot: Bot) -> None:
        self._turn, self._bot, self.work = turn, bot, 0.0
        self._tries = self._replayed()

    def sample(self) -> Match:
        """Another match that the seat cannot tell from the real one."""
        if found := next(filter(None, islice(self._tries, MOST_TRIES)), None):
            return found
        self._tries = iter(())
        return self._dealt(match_of(self._turn))

    def _dealt(self, match: Match) -> Match:
        self.work += len(rulebook(match.game).cards) / _CARDS_A_UNIT
        return match.sample(self._turn.seat, self._turn.rng.getrandbits(64))

    def _replayed(self) -> Iterator[Match | None]:
        """For each deal, a sample or None. There are none where there is no such move to heed."""
        match, seat = match_of(self._turn), self._turn.seat
        if not (earlier := before_hidden_moves(match, seat)):
            return
        start = earlier.log_length
        seen = log_as_seen(match, seat, start)
        moves = [event[1:3] for event in seen if event[0] == events.PLAYED]
        while True:
            sample, is_alike = self._dealt(earlier), False
            with DeadEnds():
                is_alike = (
                    all(self._play(sample, *each) for each in moves) and seat in sample.to_act
                )
            yield sample if is_alike and log_as_seen(sample, seat, start) == seen else None

    def _play(self, sample: Match, mover: int, told: str | None) -> bool:
        """Make the seat's own move again, or the policy's for another. Say if there was one."""
        if not (moves := sample.legal_moves(mover)):
            return False
        self.work += _UNITS_A_MOVE
        if mover != self._turn.seat:
            told = self._bot(turn_of(sample, mover, self._turn.rng.getrandbits(64)))
        if not told or told not in moves:
            return False
        sample.play(mover, told)
        return True
