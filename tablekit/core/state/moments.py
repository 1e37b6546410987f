"""What a game declares of its moments: the rows of one, and the end of a hand.

These are worked out only for a table that someone is watching, and no ordinary view holds them.
So a playout pays nothing, and a log reads the same whether it is watched or not.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import attrs

from tablekit.core.declare.cards import Card
from tablekit.core.seating import ALL
from tablekit.core.state.state import State


def _fixed(cards: Iterable[Card | str]) -> tuple[Card | str, ...]:
    return (cards,) if isinstance(cards, Card | str) else tuple(cards)


@attrs.define
class Row:
    """A part of a moment: some cards, a few words, and the seat or team that they are about.

    The `marked` cards are those that count. A card's name stands for a picture of that card. A
    `large` row lies at the top throughout, and the others come one by one.
    """

    cards: Iterable[Card | str] = ()
    words: str = ""
    seat: int | None = attrs.field(default=None, kw_only=True)
    team: int | None = attrs.field(default=None, kw_only=True)
    marked: Iterable[Card | str] = attrs.field(default=(), kw_only=True)
    points: float | None = attrs.field(default=None, kw_only=True)
    won: bool = attrs.field(default=False, kw_only=True)
    large: bool = attrs.field(default=False, kw_only=True)


class LaidRow(NamedTuple):
    """A row as it stood."""

    row: Row
    viewers: tuple[int, ...]
    """Who sees each of its cards."""


class HandEnd(NamedTuple):
    """The third part of a pause that ends a hand."""

    scores: tuple[float, ...]
    has_sheet: bool


def laid(table: State, rows: Iterable[Row], shown_to: int) -> Iterator[LaidRow]:
    """Rows as they stand now. A card is seen by those who see it, and those it is `shown_to`."""
    for row in rows:
        if not isinstance(row, Row):
            raise TypeError(f"a moment is made of rows, such as tk.Row(cards), not {row!r}")
        if row.seat not in (None, *table.seats) or row.team not in (None, *table.seating.teams):
            raise LookupError(f"there is no such seat or team as in {row}")
        given, counting = _fixed(row.cards), _fixed(row.marked)
        viewers = [
            ALL if isinstance(card, str) else table._viewers(card, table.pile_of(card)) | shown_to
            for card in given
        ]
        cards, marked = (
            tuple(table.card(card) if isinstance(card, str) else card for card in each)
            for each in (given, counting)
        )
        yield LaidRow(attrs.evolve(row, cards=cards, marked=marked), tuple(viewers))
