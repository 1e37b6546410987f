"""A match as a run of choices, with the forced moves made in between."""

from collections.abc import Sequence
from random import Random

from tablekit.bots.learnt.observation import LastSeen, Vector, encoder_of
from tablekit.bots.memory import Memory
from tablekit.bots.pieces import completed, pieces
from tablekit.bots.turn import stuck
from tablekit.core.play.game import Game
from tablekit.core.rulebook.moves import Move


class Episode:
    """`seat` is the one to choose, after `next_choice`."""

    def __init__(self, game: Game, seed: int, longest: int) -> None:
        self.match, self.seat, self.moves = game.start(seed), 0, 0
        self._longest, self._rng, self._encoder = longest, Random(seed), encoder_of(game)
        self._memories = [Memory(game, seat) for seat in game.seating.seats]
        self._last_seen = [LastSeen(game) for _ in game.seating.seats]
        self._begun: list[Move] = []

    @property
    def is_circling(self) -> bool:
        """Whether the seat to choose has been in this position before."""
        return not self._begun and self._memories[self.seat].has_been_here

    def next_choice(self) -> Sequence[Move]:
        """Two or more pieces to choose from, or none once the match is over or too long."""
        match = self.match
        while match.to_act and self.moves < self._longest:
            if not self._begun:
                seats = match.to_act
                self.seat = self._rng.choice(seats) if len(seats) > 1 else seats[0]
            options = pieces(match, self.seat, self._begun)
            if len(options) > 1:
                options = self._memories[self.seat].catch_up(match).untried(options)
            if len(options) > 1:
                return options
            if not options:
                raise stuck(match, self.seat)
            self.choose(options[0])
        return ()

    def observe(self) -> Vector:
        """What the seat to choose knows. It is good until the next choice."""
        return self._encoder.update(
            self._last_seen[self.seat], self.match, self._memories[self.seat]
        )

    def choose(self, piece: Move) -> None:
        """Add a piece to the move, and make the move if it is whole."""
        self._begun.append(piece)
        if (move := completed(self.match, self.seat, self._begun)) is not None:
            self.match.play(self.seat, move)
            self.moves, self._begun = self.moves + 1, []
