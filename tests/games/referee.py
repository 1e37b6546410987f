"""OpenSpiel as a referee: the same deal and moves must give the same legal moves and outcome.

A test plays a match for each of `SEEDS`: 300, or as many as TABLEKIT_REFEREED says. We deal, and
tell the referee what came out.
"""

import os
from functools import cache
from random import Random

import pyspiel

from tablekit import SUITS
from tablekit.core.internal import true_piles

SEEDS = range(int(os.environ.get("TABLEKIT_REFEREED", "300")))

_load = cache(lambda name, **parameters: pyspiel.load_game(name, parameters))


def by_rank(card):
    """A card's number where the referee counts 2C, 2D, 2H, 2S, 3C and so on."""
    return 4 * (card.rank - 2) + SUITS.index(card.suit)


def by_suit(card):
    """A card's number where the referee counts 2C, 3C, and so on to AC, then 2D."""
    return 13 * SUITS.index(card.suit) + card.rank - 2


class Referee:
    """One of OpenSpiel's matches, `state`, kept in step with one of ours."""

    def __init__(self, match, name, **parameters):
        self.match, self.rng = match, Random(f"{match.seed} {match.log_length}")
        self.state = _load(name, **parameters).new_initial_state()

    def __repr__(self):
        return f"seed {self.match.seed}: {[str(move) for _, move in self.match.history]}"

    def cards(self, zone):
        """The cards of one of our zones, such as `hand:0`, bottom first."""
        return list(true_piles(self.match)[zone])

    def hands(self):
        return [self.cards(f"hand:{seat}") for seat in self.match.game.seating.seats]

    def tell(self, *actions):
        """Make moves, or chance's, on the referee's side alone."""
        for action in actions:
            self.state.apply_action_with_legality_check(action)

    def deal(self, number_of, first=0):
        """Deal the referee our hands, a card at a time, from the seat `first` round."""
        hands = self.hands()
        for cards in zip(*hands[first:], *hands[:first], strict=True):
            self.tell(*map(number_of, cards))

    def agreed_moves(self, seat, action_of):
        """Our legal moves by the referee's numbers, which must be exactly the referee's own."""
        moves = list(self.match.legal_moves(seat))
        actions = [action_of(move) for move in moves]
        assert sorted(actions) == self.state.legal_actions(seat), self
        return dict(zip(actions, moves, strict=True))

    def step(self, action_of, choose=None):
        """Agree on whose turn it is and on the legal moves, and make one on both sides.

        It is a random one, unless `choose` picks one from a list. Gives the seat and the move.
        """
        seat = self.state.current_player()
        assert self.match.to_act == (seat,), self
        moves = list(self.agreed_moves(seat, action_of).values())
        move = (choose or self.rng.choice)(moves)
        self.tell(action_of(move))
        self.match.play(seat, move)
        return seat, move

    def play_out(self, action_of, choose=None):
        """Step to the end of the referee's match, and give its returns."""
        while not self.state.is_terminal():
            self.step(action_of, choose)
        return self.state.returns()
