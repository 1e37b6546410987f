"""What a card from a market does for its buyer, which shows too late for any playout to tell.

Who wins says little about one purchase. But each turn says how much a seat can afford, and a
regression of that on what it has bought is sure after a few dozen matches.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from functools import cache, lru_cache
from statistics import fmean
from typing import NamedTuple

import attrs

from tablekit import Game, Match, Move
from tablekit.bots.dead_ends import DeadEnds
from tablekit.bots.estimates import Mean, Regression
from tablekit.bots.pieces import FEW, any_move
from tablekit.bots.search.effort import practice_match
from tablekit.bots.search.habits import Actor
from tablekit.bots.search.work import Work
from tablekit.bots.standing import side_outcome
from tablekit.bots.turn import turn_of
from tablekit.core.internal import (
    Offer,
    offer_of,
    question_in,
    rulebook,
    stage_of,
    true_piles,
    whole_moves,
)

_WORK, _MOST_MATCHES, _LONGEST, _LATELY = 32_000, 150, 400, 10
_LEAST_SPREAD = 0.05
_THINNING = 10
"""After so many turns a card counts for half as much, as it is one among more."""
_PAYING = 0.4
"""The share of a match's points that a seat gains if its means are one spread more throughout."""
_KEENNESS = 20
"""The leaning to a card that is worth a whole match's points, and to one that is not yet tried."""
_GROWTH = 1.1
"""Unless seats come to afford so many times what they do at first, buying builds nothing."""
_CARDS, _PRICES, _TURNS = range(3)
"""What is counted for a seat, besides each card that it has bought."""


class _Turn(NamedTuple):
    seat: int
    owned: Counter[Hashable]
    shown: set[str]
    afforded: set[str]


class Market:
    """It learns in matches of its own, always the same ones, and buys in them by what it knows."""

    def __init__(self, game: Game) -> None:
        self.offers, self.gain = _with_prices(game), -1 if game.about.low_wins else 1
        self._wealth, self._ending = Regression(shrink=120), Regression(shrink=15)
        """What a purchase adds to a seat's means, and to the points that it gets otherwise."""
        self._effects = cache(self._work_out)
        self._points, self._bought = defaultdict[str, float](float), Counter[str]()
        self._shown, self._afforded = Counter[str](), Counter[str]()
        self._means, self._first_means = Mean(), Mean()
        self._stake = self._length = 1.0
        """The points that a seat makes in a match, and the moves."""
        if self.offers:
            with DeadEnds():
                self._practise(game)
        if not self._means.value > _GROWTH * self._first_means.value:
            self.offers = set()

    def hope(self, card: str, made: int) -> float:
        """The points that a card will bring later, to a seat that has `made` so many moves."""
        (richer, at_the_end), left = self._effects(card), max(1 - made / self._length, 0)
        return self._stake * richer * left * _PAYING + at_the_end

    def leaning(self, card: str, made: int) -> float:
        """How keen a seat is to buy it, in a playout."""
        worth = self._points[card] + self.hope(card, made)
        return _KEENNESS * (worth / self._stake + 1 / (1 + self._bought[card]))

    def sale(self, moves: Sequence[Move]) -> dict[Move, str]:
        """The purchases among some moves, each with the name of its card."""
        return {move: move.args[0].name for move in moves if offer_of(move) in self.offers}

    def _work_out(self, card: str) -> tuple[float, float]:
        terms, spread = self._terms(card), max(_LEAST_SPREAD, self._means.spread)
        return self._wealth.of(terms) / spread, self._ending.of(terms)

    def _terms(self, card: str) -> dict[Hashable, float]:
        return {card: 1, _CARDS: 1, _PRICES: self._price(card)}

    def _price(self, card: str) -> float:
        """The share of turns in which it was on show, but out of reach."""
        return 1 - (self._afforded[card] + 1) / (self._shown[card] + 1)

    def _practise(self, game: Game) -> None:
        work, ends = Work(turn_of(practice_match(game, 0), 0, 0), _WORK), list[Match]()
        while work.done < _WORK and len(ends) < _MOST_MATCHES:
            ends.append(practice_match(game, len(ends)))
            with work.dead_ends:
                self._play(ends[-1], work)
            self._stake = max(fmean(abs(n) for end in ends[-_LATELY:] for n in end.scores), 1)
            self._length = fmean(len(end.history) for end in ends[-_LATELY:]) / game.seats or 1
            self._wealth.refine()
            self._ending.refine()
            self._effects.cache_clear()

    def _play(self, match: Match, work: Work) -> None:
        whim = defaultdict[Hashable, float](work.rng.random).__getitem__
        buyers = [Buyer(seat, {}, whim, self) for seat in match.game.seating.seats]
        owned, paid = [Counter[Hashable]() for _ in buyers], [*match.scores]
        zones = {zone for offer in self.offers for zone in offer.choices[0].zones}
        stalls = [place.key for place in rulebook(match.game).places if place.zone.name in zones]
        turns: list[_Turn] = []
        while match.to_act and buyers[seat := match.to_act[0]].made < _LONGEST / len(buyers):
            moves, before = work.moves(match, seat), match.scores[seat]
            sale = self.sale(whole_moves(moves))
            if len(moves) > 2 * FEW:
                moves = [*sale, any_move(match, seat, work.rng)]
            in_phase = () if question_in(match) else stage_of(match).offers
            if sale or any(offer.bare in self.offers for offer in in_phase):
                if not turns or turns[-1].seat != seat:
                    owned[seat][_TURNS] += 1
                    piles = true_piles(match)
                    shown = {card.name for key in stalls for card in piles[key]}
                    turns.append(_Turn(seat, owned[seat].copy(), shown, set()))
                turns[-1].afforded.update(sale.values())
            match.play(seat, move := buyers[seat].choose(moves))
            if (card := sale.get(move)) and match.to_act:
                owned[seat].update(self._terms(card))
                self._bought[card] += 1
                self._points[card] = self.gain * (match.scores[seat] - before)
                paid[seat] += match.scores[seat] - before
        for turn in turns:
            self._note(turn)
        for seat, held in enumerate(owned if match.result else ()):
            del held[_TURNS]
            late = self.gain * (match.scores[seat] - paid[seat])
            self._ending.add(held, late + side_outcome(match, seat))

    def _note(self, turn: _Turn) -> None:
        """A seat's means are the price of the dearest card that it could afford."""
        self._shown.update(turn.shown)
        self._afforded.update(turn.afforded & turn.shown)
        self._means.add(means := max(map(self._price, turn.afforded), default=0))
        if turn.owned[_TURNS] == 1:
            self._first_means.add(means)
        share = _THINNING / (_THINNING + turn.owned[_TURNS])
        self._wealth.add({name: n * share for name, n in turn.owned.items()}, means)


@attrs.define(eq=False)
class Buyer(Actor):
    """It uses its own cards first, and then buys the one that it is keenest on, if any."""

    market: Market
    made: int = 0

    def choose(self, moves: Sequence[Move]) -> Move:
        self.made += 1
        if not self.market.offers:
            return super().choose(moves)
        sale = self.market.sale(moves)
        others = [move for move in moves if move not in sale]
        if first := [m for m in others if offer_of(m).takes_cards and offer_of(m).again]:
            moves = first
        elif leans := {move: self.market.leaning(card, self.made) for move, card in sale.items()}:
            best = self._pick((self._seat, ""), [*leans], [*leans.values()])
            moves = [best] if leans[best] > 0 or not others else others
        return super().choose(moves)


def _with_prices(game: Game) -> set[Offer]:
    """The actions that take one of some cards that belong to nobody, if a rule allows that one."""
    book = rulebook(game)
    return {
        offer.bare
        for stage in (book.stages.values() if game.seats > 1 and not book.bots.score else ())
        for offer in stage.askable.values()
        if offer.takes_cards and len(offer.choices) == 1 and not offer.has_pieces
        if any(offer.rules) and not all(book.zones[zone].per for zone in offer.choices[0].zones)
    }


market_of = lru_cache(maxsize=64)(Market)
