"""Rounds of betting, as in poker, and the pots that they make."""

from collections.abc import Mapping
from typing import Any

from tablekit import SEAT, Counter, Table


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
        live = []
        for seat in self._table.playing:
            if not self._counters["folded", seat]:
                live.append(seat)
        return live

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
        seat = self._next_to_decide(first)
        if is_betting := seat is not None:
            self._table.turn = seat
        if is_betting != self._counters["betting"]:
            self._counters["betting"] = is_betting

    def call(self, seat: int) -> None:
        """Match the highest bet, as far as the seat's chips go, or check if there is none."""
        short = self.to_call(seat)
        paid = self._bet(seat, short) if short else 0
        self._finish(seat, "{seat} called {chips}" if paid else "{seat} checked", paid)

    def raise_to(self, seat: int, chips: int) -> None:
        """Make the seat's bet in this round `chips` in all."""
        text = "{seat} raised to {chips}" if self._counters["highest"] else "{seat} bet {chips}"
        self._counters["highest"] = chips
        self._bet(seat, chips - (self._counters["bet", seat] or 0))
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
        table, counters = self._table, self._counters
        staked = counters.every("staked")
        won, (matched, most) = [0] * len(staked), sorted(staked)[-2:]
        if most > matched:
            bettor = staked.index(most)
            won[bettor] = spare = most - matched
            if len(strengths) > 1:
                table.announce("{seat} took back {chips}, uncalled", seat=bettor, chips=spare)
        rivals, below = list(strengths), 0
        while rivals:
            level, pot = min(matched, *map(staked.__getitem__, rivals)), 0
            for chips in staked:
                if chips > below:
                    pot += min(chips, level) - below
            deeper = [seat for seat in rivals if staked[seat] > level] if level < matched else []
            name = "a side pot" if below else "the main pot" if deeper else "the pot"
            self._award(pot, name, rivals, strengths, won)
            rivals, below = deeper, level
        scores = list(table.scores)
        for seat, chips in enumerate(won):
            scores[seat] += chips - staked[seat]
            if chips and (held := counters["chips", seat]) is not None:
                counters["chips", seat] = held + chips
        table.scores = tuple(scores)
        counters.reset("bet", "acted", "highest", "pot", "staked", "folded")

    def _award(
        self, pot: int, name: str, rivals: list[int], strengths: Mapping[int, Any], won: list[int]
    ) -> None:
        """Add one pot to what the strongest of its rivals have `won`."""
        winners = rivals[:1]
        for seat in rivals[1:]:
            if strengths[seat] > strengths[winners[0]]:
                winners = [seat]
            elif strengths[seat] == strengths[winners[0]]:
                winners.append(seat)
        text = (
            "{seat} won {chips}, a share of {pot}" if winners[1:] else "{seat} won {pot} of {chips}"
        )
        share, odd = divmod(pot, len(winners))
        for seat in winners:
            self._table.announce(text, seat=seat, chips=share + odd, pot=name)
            won[seat], odd = won[seat] + share + odd, 0

    def _next_to_decide(self, seat: int) -> int | None:
        table, counters, able = self._table, self._counters, []
        for each in table.playing:
            if not counters["folded", each] and counters["chips", each] != 0:
                able.append(each)
        if len(able) > 1:
            for _ in table.seats:
                if seat in able and (not counters["acted", seat] or self.to_call(seat)):
                    return seat
                seat = table.after(seat)
        elif able and len(live := self.live) > 1:
            # With the others all in, there is at most a bet to answer.
            return able[0] if self.to_call(able[0]) > min(map(self.to_call, live)) else None
        return None

    def _finish(self, seat: int, text: str, chips: int) -> None:
        if self._counters["chips", seat] == 0:
            text += ", all in"
        self._table.announce(text, seat=seat, chips=chips)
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
