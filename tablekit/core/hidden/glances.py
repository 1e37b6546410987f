"""What a seat sees now, without a view's log and names. Learning takes one at every choice."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from tablekit.core.declare.cards import Card, Scalar
from tablekit.core.hidden import views
from tablekit.core.rulebook.book import Rulebook
from tablekit.core.rulebook.places import Place
from tablekit.core.seating import ALL, eye
from tablekit.core.state.state import Hint
from tablekit.core.state.table import Table

Told = tuple[tuple[str, Scalar, bool], ...]
"""A card's hints: each a trait, a value, and whether the card has it."""

Hinted = tuple[int, int, Told]
"""The index of a place, a position in it as the seat lists it, and what it was told of that."""


class Glance:
    """Piles and counters are in the order of the rulebook. It is good until the next move."""

    def __init__(self, table: Table, seat: int) -> None:
        hidden, counters = _limits(table._book, seat)
        question, marks = table._question, table._marks
        self.phase, self.turn, self.direction = table.phase, table.turn, table.direction
        self.playing, self.scores = table.playing, tuple(table._scores)
        self.to_act = views.waited_for(table, seat) if question else table._to_act
        self.question = views._asking(question, seat) if question else None
        self.counters = [*map(table.counters._values.get, counters)]
        piles: list[Sequence[Card | None]] = [*table._piles]
        for place in hidden:
            pile = table._piles[place.index]
            if pile and (place.shows_ends or (marks and not marks.keys().isdisjoint(pile))):
                piles[place.index] = table._seen_in(pile, seat)
            else:
                piles[place.index] = ()
        self.piles, self.sizes = piles, [*map(len, table._piles)]
        """These are the very cards, so treat copies alike. A pile that is all hidden is `()`."""
        self.states = views._notes(table, seat, views._state_of) if table._states else {}
        self.hints = [*_hinted(table, seat)] if table._hints else []


@lru_cache(maxsize=256)
def _limits(book: Rulebook, seat: int) -> tuple[list[Place], list[Any]]:
    """The places that are hidden from a seat, and each counter's address if it can read that."""
    hidden = [place for place in book.places if not place.seen & eye(seat)]
    return hidden, [at if cell.seen & eye(seat) else None for at, cell in book.cells.items()]


def _hinted(table: Table, seat: int) -> Iterator[Hinted]:
    hints, viewer = table._hints, eye(seat)
    for index in sorted({*map(table._where.__getitem__, hints)}):
        pile = table._piles[index]
        if pile._place.seen == ALL:
            continue
        may_show = table._marks or pile._place.shows_ends
        for at, card in enumerate(table._as_listed(pile, seat)):
            told = card in hints and _told(hints[card], viewer)
            if told and not (may_show and table._viewers(card, pile) == ALL):
                yield index, at, told


@lru_cache(maxsize=16_384)
def _told(hints: tuple[Hint, ...], viewer: int) -> Told:
    return tuple(hint[:3] for hint in hints if hint.viewers & viewer)
