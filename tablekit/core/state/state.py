"""All the state of a match, and the ways to read it. `Table` adds the verbs that change it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import FAN
from tablekit.core.result import Result
from tablekit.core.rulebook.places import Address, Place, misaddressed
from tablekit.core.seating import Seating, eye
from tablekit.core.state.counters import Counters
from tablekit.core.state.events import ALONE, Event, Past, extended
from tablekit.core.state.piles import Pile
from tablekit.core.text import unknown

if TYPE_CHECKING:
    from tablekit.core.rulebook.book import Rulebook, Stage


class State:
    """Zones of cards, counters, scores, the turn and the log: plain data, quick to copy."""

    # fmt: off
    __slots__ = (
        "_at", "_book", "_events", "_marks", "_opened", "_past", "_piles", "_result", "_rolls",
        "_seed", "_skips", "_stage", "_to_act", "_watched", "_where",
        "counters", "direction", "options", "phase", "playing", "scores", "seating", "seats",
        "turn",
    )
    # fmt: on

    options: Any
    """The game's options."""
    seating: Seating
    seats: range
    playing: tuple[int, ...]
    """The seats that are not out."""
    turn: int
    """Whose turn it is. Assign to it to give the turn to a seat."""
    direction: int
    """1, or -1 once play is reversed."""
    phase: str
    """The name of the phase or step in progress."""
    scores: tuple[float, ...]
    """Each seat's points. `score` adds to them, and assigning sets them with no line in the log."""
    counters: Counters

    def __init__(self, book: Rulebook, seed: int, piles: Sequence[Sequence[Card]] = ()) -> None:
        self._book, self._seed, self._rolls = book, seed, 0
        self.options, self.seating, self.seats = book.options, book.seating, book.seating.seats
        self._stage: Stage = book.opening
        self.phase = book.opening.name
        self.turn, self.direction = 0, 1
        self.playing = book.everyone
        self.scores = (0,) * len(self.seats)
        self._skips: tuple[int, ...] = ()
        self._to_act: tuple[int, ...] = ()
        self._opened = ALONE
        self._result: Result | None = None
        self._watched = False
        self._past: Past | None = None
        self._events: list[Event] = []
        self._marks: dict[Card, int] = {}
        """Who sees a single card beyond those who see its zone."""
        self._lay_out(piles or book.start, book.start_counters)
        self._where = self._locate() if piles else book.start_where.copy()

    def __getitem__(self, address: Address) -> Pile:
        """A pile: `table["stock"]`, `table["hand", seat]` or `table["row", slot]`."""
        try:
            return self._at[address]
        except KeyError:
            raise misaddressed("zone", address, self._at) from None

    def every(self, zone: str) -> list[Pile]:
        """A zone's piles, in order of seat, team or slot."""
        try:
            return self._piles[self._book.spans[zone]]
        except KeyError:
            raise LookupError(unknown("zone", zone, self._book.spans)) from None

    def pile_of(self, card: Card) -> Pile:
        """The pile that holds a card."""
        return self._piles[self._where[card]]

    def sees(self, seat: int | None, card: Card) -> bool:
        """Whether a seat can see a card now or, with None, whether everyone can."""
        return bool(self._viewers(card, self.pile_of(card)) & eye(seat))

    def card(self, name: str) -> Card:
        """The game's card of this name; the first, if there are several."""
        if name not in self._book.named:
            raise LookupError(unknown("card", name, self._book.named))
        return self._book.named[name]

    def after(self, seat: int, steps: int = 1) -> int:
        """The seat `steps` on in the direction of play, not counting those who are out."""
        if self.playing is self._book.everyone:
            return (seat + steps * self.direction) % len(self.playing)
        way = self.direction if steps > 0 else -self.direction
        for _ in range(abs(steps) if self.playing else 0):
            seat = (seat + way) % len(self.seats)
            while seat not in self.playing:
                seat = (seat + way) % len(self.seats)
        return seat

    def best(self, scores: Sequence[float] | None = None, *, share: bool = True) -> Result:
        """The result in which the best score wins. Equals share, or else nobody wins."""
        scores = self.scores if scores is None else scores
        best = min(scores) if self._book.about.low_wins else max(scores)
        winners = [seat for seat in self.seats if scores[seat] == best]
        tied = len({self.seating.team(seat) for seat in winners}) > 1
        return Result(() if tied and not share else winners, scores)

    def _viewers(self, card: Card, pile: Pile) -> int:
        place = pile._place
        on_top = place.seen_on_top if card is pile[-1] else 0
        return place.seen | on_top | self._marks.get(card, 0)

    def _seen_in(self, pile: Pile, seat: int | None) -> Sequence[Card | None]:
        """A pile as one viewer sees it, with None for each hidden card."""
        place, viewer = pile._place, eye(seat)
        if place.seen & viewer:
            return pile
        if not self._marks and not place.seen_on_top:
            return [None] * len(pile)
        seen = [card if self._viewers(card, pile) & viewer else None for card in pile]
        if place.zone.layout is FAN:
            # Where a shown card lies in a fan would tell of the cards around it.
            shown = sorted(filter(None, seen), key=self._book.order)
            return [*shown, *[None] * (len(pile) - len(shown))]
        return seen

    def _log(self) -> Past | None:
        return extended(self._past, self._events)

    def _log_length(self) -> int:
        return (self._past.end if self._past else 0) + len(self._events)

    def _copy(self, watched: bool = False) -> Self:
        twin = object.__new__(type(self))
        twin._follow(self)
        twin._seed, twin._rolls, twin._watched = self._seed, self._rolls, watched or self._watched
        twin._past, twin._events = self._log(), []
        twin._marks, twin._where = self._marks.copy(), self._where.copy()
        twin._lay_out(self._piles, self.counters._values)
        return twin

    def _follow(self, other: State) -> None:
        """Take over all that is public and is neither a card nor a counter."""
        self._book, self.options = other._book, other.options
        self.seating, self.seats, self.playing = other.seating, other.seats, other.playing
        self._stage, self.phase, self._opened = other._stage, other.phase, other._opened
        self.turn, self.direction, self._skips = other.turn, other.direction, other._skips
        self.scores, self._to_act, self._result = other.scores, other._to_act, other._result

    def _lay_out(self, piles: Sequence[Sequence[Card]], counters: dict[Address, Any]) -> None:
        self._piles: list[Pile] = list(map(Pile, piles))
        places: Sequence[Place] = self._book.places
        for pile, place in zip(self._piles, places):  # noqa: B905 (strict is slow)
            pile._place = place
        self._at = dict(zip(self._book.index, self._piles))  # noqa: B905
        self.counters = Counters(self._book.cells, counters.copy(), self._events)

    def _locate(self) -> dict[Card, int]:
        return {card: index for index, pile in enumerate(self._piles) for card in pile}
