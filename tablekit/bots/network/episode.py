"""A match as a run of choices, with the forced moves made in between."""

from collections.abc import Sequence
from random import Random
from typing import Self

from tablekit.bots.memory import Memory, memory_of
from tablekit.bots.network.numbers import Vector
from tablekit.bots.network.observation import LastSeen, encoder_of
from tablekit.bots.pieces import completed, thinned
from tablekit.bots.turn import stuck
from tablekit.core.internal import offer_of
from tablekit.core.play.game import Game
from tablekit.core.play.match import Match
from tablekit.core.rulebook.moves import Move


class Episode:
    """`seat` is the one to choose, after `next_choice`."""

    def __init__(self, match: Match, memories: list[Memory], seed: int, longest: int) -> None:
        self.match, self.seat, self.moves = match, 0, 0
        self.may_circle = True
        """Whether to watch for positions that come again, which takes time."""
        self.slow_moves = 0
        """How many of its `moves` had a set of cards, or might have asked a question."""
        self._longest, self._rng, self._encoder = longest, Random(seed), encoder_of(match.game)
        self._memories, self._last_seen = memories, [LastSeen(match.game) for _ in memories]
        self.begun: tuple[Move, ...] = ()
        """The pieces of a move that have been chosen so far."""
        self._options: Sequence[Move] = ()
        self._has_pieces = any(each.has_pieces for each in self._encoder.book.offers.values())

    @classmethod
    def dealt(cls, game: Game, seed: int, longest: int) -> Self:
        """From the start."""
        memories = [Memory(game, seat) for seat in game.seating.seats]
        return cls(game.start(seed), memories, seed, longest)

    @classmethod
    def within(cls, sample: Match, seed: int, longest: int) -> Self:
        """From a sample, which is left as it is."""
        memories = [memory_of(sample, each).copy() for each in sample.game.seating.seats]
        return cls(sample.copy(), memories, seed, longest)

    @property
    def is_circling(self) -> bool:
        """Whether the seat to choose has been in this position before."""
        return self.may_circle and not self.begun and self._memories[self.seat].has_been_here

    @property
    def hand(self) -> int:
        """Tells one hand of a match from the next."""
        return self._memories[self.seat].hand

    def next_choice(self) -> Sequence[Move]:
        """Two or more pieces to choose from, or none once the match is over or too long."""
        match = self.match
        while match.to_act and self.moves < self._longest:
            if not (self.begun or self._options):
                seats = match.to_act
                self.seat = self._rng.choice(seats) if len(seats) > 1 else seats[0]
            self._options = self._options or thinned(self._pieces())
            options, is_solo = self._options, len(self._memories) == 1
            if len(options) > 1 or is_solo:
                memory = self._memories[self.seat].catch_up(match)
                if is_solo and memory.is_lost:
                    break
                options = memory.untried(options) if self.may_circle else options
            if len(options) > 1:
                return options
            if not options:
                raise stuck(match, self.seat)
            self.choose(options[0])
        return ()

    def _pieces(self) -> Sequence[Move]:
        if self._has_pieces:
            return self.match.pieces(self.seat, self.begun)
        return self.match.legal_moves(self.seat)

    def observe(self) -> Vector:
        """What the seat to choose knows. It is good until the next choice."""
        last, memory = self._last_seen[self.seat], self._memories[self.seat]
        return self._encoder.update(last, self.match, memory, self.begun)

    def choose(self, piece: Move) -> None:
        """Add a piece to the move, and make the move if it is whole."""
        self.begun, self._options = (*self.begun, piece), ()
        if move := completed(self.match, self.seat, self.begun):
            self.match.legal_moves(self.seat)  # To find a set there is quicker than to parse it.
            self.match.play(self.seat, move)
            self.moves, self.begun = self.moves + 1, ()
            self.slow_moves += (offer := offer_of(move)).has_pieces or offer.may_ask
