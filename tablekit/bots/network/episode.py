"""A match as a run of choices, with the forced moves made in between."""

from random import Random
from typing import Self

from tablekit import Game, Match, Move
from tablekit.bots.memory import Memory, memory_of
from tablekit.bots.network.observation import encoder_of
from tablekit.bots.network.policy import Posed
from tablekit.bots.pieces import thinned
from tablekit.bots.turn import stuck
from tablekit.core.internal import offer_of


class Episode:
    """`seat` is the one to choose and `memory` is its own, after `next_choice`."""

    def __init__(self, match: Match, memories: list[Memory], seed: int, longest: int) -> None:
        self.match, self.seat, self.memory, self.moves = match, 0, memories[0], 0
        self.slow_moves = 0
        """How many of its `moves` had a set of cards, or might have asked a question."""
        self.begun: tuple[Move, ...] = ()
        """The pieces of a move that have been chosen so far."""
        self._longest, self._rng, self._memories = longest, Random(seed), memories
        self._encoder = encoder_of(match.game)

    @classmethod
    def dealt(cls, game: Game, seed: int, longest: int, may_circle: bool = True) -> Self:
        """From the start. If play `may_circle`, it watches for positions that come again."""
        memories = [Memory(game, seat, may_circle) for seat in game.seating.seats]
        return cls(game.start(seed), memories, seed, longest)

    @classmethod
    def within(cls, sample: Match, seed: int, longest: int) -> Self:
        """From a sample, which is left as it is."""
        memories = [memory_of(sample, each).copy() for each in sample.game.seating.seats]
        return cls(sample.copy(), memories, seed, longest)

    @property
    def is_circling(self) -> bool:
        """Whether the seat to choose has been in this position before."""
        return self.memory.keeps_trail and not self.begun and self.memory.has_been_here

    def next_choice(self) -> Posed | None:
        """A choice of two or more, or None once it is over or too long."""
        match, is_solo = self.match, len(self._memories) == 1
        while (seats := match.to_act) and self.moves < self._longest:
            if not self.begun:
                self.seat = self._rng.choice(seats) if len(seats) > 1 else seats[0]
            seat, begun = self.seat, self.begun
            if not (options := thinned(match.pieces(seat, begun))):
                raise stuck(match, seat)
            if len(options) > 1 or is_solo:
                self.memory = memory = self._memories[seat].catch_up(match)
                if is_solo and memory.is_lost:
                    break
                if len(options := memory.untried(options) if memory.keeps_trail else options) > 1:
                    return seat, self._encoder.observers[seat](match, memory, begun), options
            self.choose(options[0])
        return None

    def choose(self, piece: Move) -> None:
        """Add a piece to the move, and make the move if it is whole."""
        match, offer, self.begun = self.match, offer_of(piece), (*self.begun, piece)
        if move := match.completed(self.seat, self.begun) if offer.has_pieces else piece:
            match.play(self.seat, move)
            self.moves, self.begun = self.moves + 1, ()
            self.slow_moves += offer.has_pieces or offer.may_ask
