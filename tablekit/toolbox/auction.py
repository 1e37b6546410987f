"""An auction: seats outbid each other in turn, until all the others have passed."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from tablekit import SEAT, Counter, Table, View
from tablekit.core.declare.cards import Scalar

PASS = "pass"


class Auction:
    """The auction at a table. It keeps nothing itself, so make one wherever it is needed.

    `bid`, `call` and `pass_` write in its history and pass the turn. The game's rules say which
    is allowed. One made of a view can only be read.
    """

    __slots__ = ("_counters", "_table")

    def __init__(self, table: Table | View) -> None:
        self._table: Any = table
        self._counters: Any = table.counters

    @staticmethod
    def counters() -> list[Counter]:
        """The counters to declare. `calls` is the list of each seat's calls so far."""
        return [
            Counter("calls", (), per=SEAT, columns_from="opener"),
            Counter("high_bid", None, shown=False),
            Counter("bidder", None, holds=SEAT, shown=False),
            Counter("opener", None, holds=SEAT, shown=False),
            Counter("passes", shown=False),
            Counter("passing_is_final", False, shown=False),
        ]

    @property
    def high_bid(self) -> Any:
        """The latest bid, or None."""
        return self._counters["high_bid"]

    @property
    def bidder(self) -> Any:
        """The seat that made it, or None."""
        return self._counters["bidder"]

    @property
    def is_over(self) -> bool:
        """Whether all but the last to speak have passed, or all have if nobody has bid."""
        needed = len(self._table.playing) - (self.bidder is not None)
        return bool(self._counters["passes"] >= needed)

    def history(self) -> Iterator[tuple[int, Any]]:
        """Each seat and its call, in the order in which they were made."""
        said, opener = self._counters.every("calls"), self._counters["opener"] or 0
        seats = [(opener + n * self._table.direction) % len(said) for n in range(len(said))]
        for calls in zip_longest(*(said[seat] for seat in seats)):
            yield from (each for each in zip(seats, calls, strict=True) if each[1] is not None)

    def above(self, bids: Sequence[Any]) -> Sequence[Any]:
        """Those of all the bids, given from low to high, that beat the latest."""
        return bids if self.high_bid is None else bids[bids.index(self.high_bid) + 1 :]

    def open(self, first: int, *, passing_is_final: bool = False) -> None:
        """Begin an auction. If passing is final, a seat that has passed gets no more turns."""
        self._counters.reset("calls", "high_bid", "bidder", "passes")
        self._counters["opener"], self._counters["passing_is_final"] = first, passing_is_final
        self._table.turn = first

    def bid(self, seat: int, bid: Scalar) -> None:
        """Make the highest bid so far."""
        self._counters["high_bid"], self._counters["bidder"] = bid, seat
        self.call(seat, bid)

    def call(self, seat: int, call: Scalar) -> None:
        """Say something else that keeps the auction open, such as a double."""
        if not self._counters["passing_is_final"]:
            self._counters.reset("passes")
        self._note(seat, call)

    def pass_(self, seat: int) -> None:
        """Pass."""
        self._counters["passes"] += 1
        self._note(seat, PASS)

    def clear(self) -> None:
        """Take the history off the table."""
        self._counters.reset("calls")

    def _note(self, seat: int, call: Scalar) -> None:
        table, counters = self._table, self._counters
        counters["calls", seat] += (call,)
        table.pass_turn()
        if counters["passing_is_final"] and not self.is_over:
            while PASS in counters["calls", table.turn]:
                table.pass_turn()
