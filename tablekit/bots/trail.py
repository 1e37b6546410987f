"""The positions that a seat has been in, and what it tried there, from its own log."""

from copy import copy
from functools import lru_cache
from random import Random
from typing import Any, Self

from tablekit.core.declare.cards import Card
from tablekit.core.internal import events as ev
from tablekit.core.internal import rulebook
from tablekit.core.play.game import Game
from tablekit.core.rulebook.moves import Move
from tablekit.core.seating import eye

Footprint = tuple[Any, ...]
"""It tells one position from another."""


class Trail:
    """It works the positions out only when they are asked for."""

    def __init__(self, game: Game, seat: int) -> None:
        self.phase = ""
        self.news: list[ev.Event] = []
        self._seat, self._returns = seat, 0
        self._sight = _Alone(game) if game.seats == 1 else _InCompany(game, seat)
        self._tried: dict[Footprint, tuple[Move, ...]] = {}
        """The seat's moves from each position, since chance last took a hand."""

    def here(self) -> Footprint:
        """The position now."""
        self._follow()
        return self.phase, *self._sight.position()

    def tried_here(self) -> tuple[Move, ...]:
        """The moves that the seat has made from this position."""
        here = self.here()
        return self._tried.get(here, ())

    def returns(self) -> int:
        """How often it has moved from a position that it had been in before."""
        self._follow()
        return self._returns

    def copy(self) -> Self:
        """An independent copy."""
        self._follow()
        twin = copy(self)
        vars(twin).update(_sight=self._sight.copy(), _tried=self._tried.copy(), news=[])
        return twin

    def _follow(self) -> None:
        for event in self.news:
            if event[0] == ev.PLAYED and event[1] == self._seat:
                tried = self._tried.get(here := (event[3], *self._sight.position()), ())
                self._tried[here] = (*tried, event[2])
                self._returns += bool(tried)
            elif event[0] in (ev.SHUFFLED, ev.ROLLED):
                self._tried, self._returns = {}, 0
            self._sight.take(event)
        self.news = []


class _InCompany:
    """A quick sum of the piles' sizes, the open piles' cards and the scores, with the counters."""

    def __init__(self, game: Game, seat: int) -> None:
        self._sum, self._weights = 0, _weights(game, seat)
        self._counters = {cell.key: cell.counter.start for cell in rulebook(game).cells.values()}

    def position(self) -> Footprint:
        return self._sum, *self._counters.values()

    def take(self, event: ev.Event) -> None:
        kind = event[0]
        if kind == ev.MOVED:
            before, after = self._weights[event[2].index], self._weights[event[3].index]
            for card in event[1]:
                self._sum += after[card] - before[card]
        elif kind == ev.COUNTED:
            self._counters[event[1].key] = event[2]
        elif kind == ev.SCORED:
            self._sum += round(event[2] * 1_000) << 20 + event[1]
        elif kind in (ev.NOTED, ev.HINTED):
            self._sum += 1

    def copy(self) -> Self:
        twin = copy(self)
        vars(twin).update(_counters=self._counters.copy())
        return twin


class _Alone(_InCompany):
    """A lone seat shuns every position that it has been in, so it must tell them apart closely.

    It also goes by the order in which cards came to each open pile, and by an open question. But a
    hidden counter that goes up by one as cards move, such as a count of idle moves, is a mere
    tally: it would make every position new.
    """

    def __init__(self, game: Game) -> None:
        super().__init__(game, 0)
        self._order: dict[int, tuple[Card | None, ...]] = {}
        self._values = self._counters.copy()
        self._ticks: dict[str, Any] = {}
        """The hidden counters that the latest move has raised by one."""
        self._has_moved_cards = False
        self._move: Move | None = None
        self._asking: Move | None = None

    def position(self) -> Footprint:
        order = frozenset(each for each in self._order.items() if each[1])
        return self._sum, order, self._asking, *self._counting().values()

    def take(self, event: ev.Event) -> None:
        kind = event[0]
        if kind == ev.PLAYED:
            self._counters, self._ticks, self._has_moved_cards = self._counting(), {}, False
            self._move, self._asking = event[2], None
        elif kind == ev.ASKED:
            self._asking = self._move
        elif kind == ev.MOVED:
            self._has_moved_cards = True
            self._reorder(*event[1:4])
        elif kind == ev.COUNTED:
            _, cell, value = event
            before, self._values[cell.key] = self._values[cell.key], value
            if not cell.counter.shown and isinstance(before, int) and value == before + 1:
                self._ticks[cell.key] = value
                return
            self._ticks.pop(cell.key, None)
        super().take(event)

    def copy(self) -> Self:
        twin = super().copy()
        vars(twin).update(
            {name: vars(self)[name].copy() for name in ("_order", "_values", "_ticks")}
        )
        return twin

    def _counting(self) -> dict[str, Any]:
        return self._counters if self._has_moved_cards else self._counters | self._ticks

    def _reorder(self, cards: tuple[Card | None, ...], origin: Any, place: Any) -> None:
        if pile := list(self._order.get(origin.index, ())):
            for card in cards:
                if card in pile:
                    del pile[~pile[::-1].index(card)]
            self._order[origin.index] = tuple(pile)
        if place.seen:
            self._order[place.index] = (*self._order.get(place.index, ()), *cards)


@lru_cache(maxsize=256)
def _weights(game: Game, seat: int) -> list[dict[Card | None, int]]:
    """What each card adds to the sum of a position, in each place. Hidden ones add the same."""
    book, bits = rulebook(game), Random(0).getrandbits
    faces: list[Card | None] = [None, *book.copies]
    return [
        {face: bits(60) for face in faces}
        if place.seen & eye(seat)
        else dict.fromkeys(faces, bits(60))
        for place in book.places
    ]
