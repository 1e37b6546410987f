"""The positions that a seat has been in, and what it tried there, from its own log."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any, Self, TypeVar

from tablekit import Card, Game, Move
from tablekit.core.internal import events as ev
from tablekit.core.internal import rulebook
from tablekit.core.seating import eye

Footprint = tuple[Any, ...]
"""It tells one position from another."""
_Thing = TypeVar("_Thing")
MOST_RETURNS = 40


class Trail:
    """It works the positions out only when they are asked for."""

    def __init__(self, game: Game, seat: int) -> None:
        self.seat, self._phase, self._returns = seat, "", 0
        self._news: list[ev.Event] = []
        self._sight = _Alone(game) if game.seats == 1 else _InCompany(game, seat)
        self._patience = 1 if game.seats == 1 else 2
        self._tried: dict[Footprint, tuple[Move, ...]] = {}
        """The seat's moves from each position, since chance last took a hand."""

    @property
    def position(self) -> Footprint:
        """It is the same whenever the table looks the same to this seat."""
        self._follow()
        return self._phase, *self._sight.position()

    @property
    def has_been_here(self) -> bool:
        """Whether play has gone round in a circle, as far as this seat can see."""
        return self.position in self._tried

    @property
    def is_lost(self) -> bool:
        """Whether it has gone round in circles for so long that it has no other way to find."""
        self._follow()
        return self._returns > MOST_RETURNS

    def untried(self, moves: Sequence[Move]) -> Sequence[Move]:
        """The moves less those that have only led back here, or else the least tried.

        Others may answer differently a second time, so in company a move gets two tries.
        """
        here = self.position
        if len(tried := self._tried.get(here, ())) < self._patience:
            return moves
        fewest = max(min(map(tried.count, moves)), self._patience - 1)
        return [move for move in moves if tried.count(move) <= fewest]

    def copy(self) -> Self:
        """An independent copy."""
        self._follow()
        twin = _copied(self)
        vars(twin).update(_sight=_copied(self._sight), _news=[])
        return twin

    def _follow(self) -> None:
        for event in self._news:
            if event[0] == ev.PLAYED and event[1] == self.seat:
                tried = self._tried.get(here := (event[3], *self._sight.position()), ())
                self._tried[here] = (*tried, event[2])
                self._returns += bool(tried)
            elif event[0] in (ev.SHUFFLED, ev.ROLLED):
                self._tried, self._returns = {}, 0
            self._sight.take(event)
        self._news = []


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


class _Alone(_InCompany):
    """A lone seat shuns every position that it has been in, so it must tell them apart closely.

    It also goes by the order in which cards came to each open pile, and by an open question. A
    counter that is not `shown` is no part of the position, but for what a move that moves no card
    does to it: a count of moves would make every position new.
    """

    def __init__(self, game: Game) -> None:
        super().__init__(game, 0)
        self._order: dict[int, tuple[Card | None, ...]] = {}
        self._unshown: dict[str, Any] = {}
        self._has_moved_cards = False
        self._move: Move | None = None
        self._asking: Move | None = None

    def position(self) -> Footprint:
        order = frozenset(each for each in self._order.items() if each[1])
        unshown = frozenset(() if self._has_moved_cards else self._unshown.items())
        return *super().position(), order, unshown, self._asking

    def take(self, event: ev.Event) -> None:
        kind = event[0]
        if kind == ev.PLAYED:
            if self._has_moved_cards:
                self._unshown.clear()
            self._move, self._asking, self._has_moved_cards = event[2], None, False
        elif kind == ev.ASKED:
            self._asking = self._move
        elif kind == ev.MOVED:
            self._has_moved_cards = True
            self._reorder(*event[1:4])
        if kind == ev.COUNTED and not event[1].counter.shown:
            self._unshown[event[1].key] = event[2]
        else:
            super().take(event)

    def _reorder(self, cards: tuple[Card | None, ...], origin: Any, place: Any) -> None:
        if pile := list(self._order.get(origin.index, ())):
            for card in cards:
                if card in pile:
                    del pile[~pile[::-1].index(card)]
            self._order[origin.index] = tuple(pile)
        if place.seen:
            self._order[place.index] = (*self._order.get(place.index, ()), *cards)


def _copied(original: _Thing) -> _Thing:
    """A copy that has dicts of its own."""
    twin = object.__new__(type(original))
    vars(twin).update({k: v.copy() if type(v) is dict else v for k, v in vars(original).items()})
    return twin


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
