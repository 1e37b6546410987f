"""Rounds of betting, as in poker, and the pots that they make."""

from collections.abc import Mapping
from typing import Any

from tablekit.core.declare.zones import SEAT, Counter
from tablekit.core.state.table import Table


class Betting:
    """The betting at a table. It keeps nothing itself, so make one wherever it is needed.

    `call`, `raise_to` and `fold` say what happened and pass the turn. The game's rules say which
    is allowed. A seat's score is the chips that it has won or lost in the hands that are over.
    """

    __slots__ = ("_counters", "_table")

    def __init__(self, table: Table) -> None:
        self._table, self._counters = table, table.counters

    @staticmethod
    def counters(chips: int | None = None) -> list[Counter]:
        """The counters to declare. Each seat starts with `chips`, or else can never run out."""
        return [
            Counter("pot"),
            Counter("chips", chips, per=SEAT),
            Counter("bet", None, per=SEAT),
            Counter("folded", False, per=SEAT),
            Counter("staked", per=SEAT, shown=False),
            Counter("acted", False, per=SEAT, shown=False),
            Counter("highest", shown=False),
            Counter("betting", False, shown=False),
        ]

    @property
    def live(self) -> list[int]:
        """The seats that can still win the hand."""
        return [seat for seat in self._table.playing if not self._counters["folded", seat]]

    @property
    def is_over(self) -> bool:
        """Whether this round of betting is."""
        return not self._counters["betting"]

    def to_call(self, seat: int) -> int:
        """How far a seat's bet is below the highest of this round."""
        short: int = self._counters["highest"] - (self._counters["bet", seat] or 0)
        return short

    def ante(self, chips: int) -> None:
        """Have every seat put chips in the pot that are no part of a bet."""
        for seat in self._table.playing:
            self._stake(seat, chips)

    def post(self, seat: int, chips: int) -> int:
        """Make a seat bet blind, and say how much it could. It still gets its turn."""
        self._counters["highest"] = max(self._counters["highest"], chips)
        return self._bet(seat, chips)

    def open(self, first: int) -> None:
        """Give the turn to the first seat from `first` that must decide, or else end the round."""
        table, waiting = self._table, self._waiting()
        if waiting:
            while first not in waiting:
                first = table.after(first)
            table.turn = first
        if bool(waiting) != self._counters["betting"]:
            self._counters["betting"] = bool(waiting)

    def call(self, seat: int) -> None:
        """Match the highest bet, as far as the seat's chips go, or check if there is none."""
        short = self.to_call(seat)
        paid = self._bet(seat, short) if short else 0
        self._finish(seat, "{seat} called {chips}" if paid else "{seat} checked", paid)

    def raise_to(self, seat: int, chips: int) -> None:
        """Make the seat's bet in this round `chips` in all."""
        text = "{seat} raised to {chips}" if self._counters["highest"] else "{seat} bet {chips}"
        self._counters["highest"] = chips
        self._bet(seat, self.to_call(seat))
        self._finish(seat, text, chips)

    def fold(self, seat: int) -> None:
        """Give up the hand."""
        self._counters["folded", seat] = True
        self._finish(seat, "{seat} folded", 0)

    def close(self) -> None:
        """End a round, so that the next begins with no bets."""
        self._counters.reset("bet", "acted", "highest")

    def settle(self, strengths: Mapping[int, Any]) -> None:
        """End the hand. `strengths` has a value for each live seat, and the greatest wins.

        A seat wins from each other no more than it staked itself, which makes the side pots.
        Equals share a pot, and odd chips go to the first of them in `strengths`.
        """
        table, staked = self._table, self._counters.every("staked")
        *_, matched, most = sorted(staked)
        won, below = [0] * len(staked), 0
        if most > matched:
            bettor = staked.index(most)
            won[bettor] = spare = most - matched
            if len(strengths) > 1:
                table.announce("{seat} took back {chips}, uncalled", seat=bettor, chips=spare)
        levels = sorted({min(staked[seat], matched) for seat in strengths})
        for level in levels:
            pot = sum(min(each, level) - below for each in staked if each > below)
            name = "a side pot" if below else "the main pot" if levels[1:] else "the pot"
            rivals = {seat: each for seat, each in strengths.items() if staked[seat] >= level}
            for seat, chips in self._shares(pot, name, rivals).items():
                won[seat] += chips
            below = level
        for seat, chips in enumerate(won):
            if chips and self._counters["chips", seat] is not None:
                self._counters["chips", seat] += chips
        table.scores = tuple(table.scores[s] + won[s] - staked[s] for s in table.seats)
        self.close()
        self._counters.reset("pot", "staked", "folded")

    def _shares(self, pot: int, name: str, rivals: Mapping[int, Any]) -> dict[int, int]:
        best = max(rivals.values())
        winners = [seat for seat in rivals if rivals[seat] == best]
        share, odd = divmod(pot, len(winners))
        shares = dict.fromkeys(winners, share) | {winners[0]: share + odd}
        text = "{seat} won " + ("{chips}, a share of {pot}" if winners[1:] else "{pot} of {chips}")
        for seat, chips in shares.items():
            self._table.announce(text, seat=seat, chips=chips, pot=name)
        return shares

    def _waiting(self) -> list[int]:
        counters, live = self._counters, self.live
        able = [seat for seat in live if counters["chips", seat] != 0]
        if len(able) > 1:
            return [seat for seat in able if not counters["acted", seat] or self.to_call(seat)]
        # With nobody left to bet against, there is at most a bet to answer.
        least = min(map(self.to_call, live))
        return [seat for seat in able if self.to_call(seat) > least]

    def _finish(self, seat: int, text: str, chips: int) -> None:
        all_in = ", all in" if self._counters["chips", seat] == 0 else ""
        self._table.announce(text + all_in, seat=seat, chips=chips)
        self._counters["acted", seat] = True
        self.open(self._table.after(seat))

    def _bet(self, seat: int, chips: int) -> int:
        paid = self._stake(seat, chips)
        self._counters["bet", seat] = (self._counters["bet", seat] or 0) + paid
        return paid

    def _stake(self, seat: int, chips: int) -> int:
        counters = self._counters
        if (held := counters["chips", seat]) is not None:
            chips = min(chips, held)
            counters["chips", seat] = held - chips
        counters["staked", seat] += chips
        counters["pot"] += chips
        return chips
