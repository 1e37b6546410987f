"""All the state of a match, and the ways to read it. `Table` adds the verbs that change it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self
from weakref import ref

from tablekit.core.declare.cards import Card, Scalar
from tablekit.core.declare.zones import FAN
from tablekit.core.result import Result
from tablekit.core.rulebook.places import Address, Place, misaddressed
from tablekit.core.seating import ALL, Seating, eye
from tablekit.core.state.counters import Counters, CountersOnCards
from tablekit.core.state.events import ALONE, Event, Past, extended
from tablekit.core.state.holding import CountersHoldingCards
from tablekit.core.state.piles import Pile
from tablekit.core.text import unknown

if TYPE_CHECKING:
    from tablekit.core.rulebook.book import CardState, Rulebook, Stage
    from tablekit.core.state.effects import Effect, Pending
    from tablekit.core.state.questions import Question
    from tablekit.core.state.quiet import QuietQuestion

NO_CARDS: frozenset[Card] = frozenset()


class Hint(NamedTuple):
    """What some viewers have been told of a card."""

    trait: str
    value: Scalar
    holds: bool
    viewers: int


class Due(NamedTuple):
    """Triggers that have yet to run for a card. For leaving, `state` is what it then had."""

    card: Card
    source: Place
    to: Place
    on_entering: bool
    state: CardState | None = None


class Scores(tuple[float, ...]):
    """Each seat's points when they were read. `scores[seat] = n` gives the table new ones."""

    _table: ref[State]

    def __setitem__(self, seat: int, points: float) -> None:
        table = self._table()
        # Else `kept[seat] += 1`, done twice, would add only one.
        if table is None or table._scores[seat] != self[seat]:
            raise TypeError("that score has changed since it was read; write table.scores[seat]")
        scores = list(table._scores)
        scores[seat] = points
        table._scores = tuple(scores)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


class State:
    """Zones of cards, counters, scores, the turn and the log: plain data, quick to copy."""

    # fmt: off
    __slots__ = (
        "__weakref__", "_book", "_disturbed", "_due", "_effect", "_events", "_hints",
        "_marks", "_opened", "_past", "_piles", "_question", "_quiet", "_result", "_rolls",
        "_scores", "_seed", "_skips", "_stage", "_states", "_to_act", "_unnoticed", "_vacated",
        "_waiting", "_watched", "_where",
        "counters", "direction", "options", "phase", "playing", "seating", "seats", "turn",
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
    counters: Counters

    def __init__(self, book: Rulebook, seed: int, piles: Sequence[Sequence[Card]] = ()) -> None:
        self._book, self._seed, self._rolls = book, seed, 0
        self.options, self.seating, self.seats = book.options, book.seating, book.seating.seats
        self._stage: Stage = book.opening
        self.phase = book.opening.name
        self.turn, self.direction = 0, 1
        self.playing = book.everyone
        self._scores: tuple[float, ...] = (0,) * len(self.seats)
        self._skips: tuple[int, ...] = ()
        self._to_act: tuple[int, ...] = ()
        self._opened = ALONE
        self._vacated: Stage | None = None
        """The phase in which a seat last resigned."""
        self._result: Result | None = None
        self._watched = False
        self._past: Past | None = None
        self._events: list[Event] = []
        self._marks: dict[Card, int] = {}
        """Who sees a single card beyond those who see its zone."""
        self._unnoticed: frozenset[Card] = NO_CARDS
        """Of those, the cards whose holders cannot tell that they were shown."""
        self._states: dict[Card, CardState] = {}
        """Only those that are not blank."""
        self._hints: dict[Card, tuple[Hint, ...]] = {}
        self._due: tuple[Due, ...] = ()
        self._disturbed: dict[int, tuple[int, dict[Card, int]]] | None = None
        """The piles whose ends have yet to be shown: since which event, and what still shows."""
        self._question: Question | None = None
        self._quiet: QuietQuestion | None = None
        """The latest, if the table is watched."""
        self._waiting: Pending | None = None
        """How to run again the effect that waits for an answer, if one does."""
        self._effect: Effect | None = None
        """That effect itself, which a copy does not have until it is played on."""
        self._lay_out(piles or book.start, book.start_counters)
        self._where = self._locate() if piles else book.start_where.copy()

    @property
    def scores(self) -> Scores:
        """Each seat's points. Assign to one or to all; only `score` adds a line to the log."""
        scores = self._scores
        if type(scores) is not Scores:
            self._scores = scores = Scores(scores)
            scores._table = ref(self)
        return scores

    @scores.setter
    def scores(self, scores: Iterable[float]) -> None:
        self._scores = tuple(scores)

    def __getitem__(self, address: Address) -> Pile:
        """A pile: `table["stock"]`, `table["hand", seat]` or `table["row", slot]`."""
        try:
            return self._piles[self._book.index[address]]
        except KeyError:
            raise misaddressed("zone", address, self._book.index) from None

    def every(self, zone: str, owner: int | None = None) -> list[Pile]:
        """A zone's piles, in order of seat, team and slot; or just one seat's or team's slots."""
        try:
            if owner is None:
                return self._piles[self._book.spans[zone]]
            return self._piles[self._book.own_spans[zone, owner]]
        except KeyError:
            if zone not in self._book.spans:
                raise LookupError(unknown("zone", zone, self._book.spans)) from None
        return [pile for pile in self.every(zone) if pile.owner == owner]

    def groups(self, zone: str, owner: int | None = None) -> list[Pile]:
        """Those of `every` that hold cards: in a zone of groups, the groups on the table."""
        return [*filter(None, self.every(zone, owner))]

    def pile_of(self, card: Card) -> Pile:
        """The pile that holds a card."""
        return self._piles[self._where[card]]

    def sees(self, seat: int | None, card: Card) -> bool:
        """Whether a seat can see a card now or, with None, whether everyone can."""
        pile = self._piles[self._where[card]]
        if pile._place.seen == ALL or self._marks.get(card) == ALL:
            return True
        return self._viewers(card, pile) & eye(seat) != 0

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
        scores = self._scores if scores is None else scores
        best = min(scores) if self._book.about.low_wins else max(scores)
        winners = []
        for seat in self.seats:
            if scores[seat] == best:
                winners.append(seat)
        is_tied = not share and winners[1:] and len(set(map(self.seating.team, winners))) > 1
        return Result(() if is_tied else winners, scores)

    @property
    def _pending(self) -> Pending | None:
        return self._effect.pending() if self._effect else self._waiting

    def _viewers(self, card: Card, pile: Pile) -> int:
        viewers = pile._place.seen | self._marks.get(card, 0)
        return viewers | self._ends(pile).get(card, 0) if pile._place.shows_ends else viewers

    def _ends(self, pile: Pile) -> dict[Card, int]:
        """Who sees the cards that show because they are at the top or at the bottom."""
        place, ends = pile._place, {}
        if place.seen_on_top:
            for card in pile[-place.zone.top_only :]:
                ends[card] = place.seen_on_top
        if pile and place.zone.bottom_shows:
            ends[pile[0]] = ALL
        return ends

    def _seen_in(self, pile: Pile, seat: int | None) -> Sequence[Card | None]:
        """A pile as one viewer sees it, with None for each hidden card."""
        place, viewer = pile._place, eye(seat)
        if place.seen & viewer:
            return pile
        if not self._marks and not place.shows_ends:
            return [None] * len(pile)
        marks = self._marks.get
        if place.zone.layout is FAN and not place.shows_ends:  # Those that it knows come first.
            known = self._shown_in(pile, viewer)
            return [*known, *[None] * (len(pile) - len(known))]
        if not place.shows_ends:
            return [card if marks(card, 0) & viewer else None for card in pile]
        if not (self._marks or self._hints or place.zone.bottom_shows):
            top = pile[-place.zone.top_only :] if place.seen_on_top & viewer else []
            return [*[None] * (len(pile) - len(top)), *top]
        ends = self._ends(pile).get
        return [
            card if (marks(card, 0) | ends(card, 0)) & viewer else None
            for card in self._as_listed(pile, seat)
        ]

    def _shown_in(self, pile: Pile, viewer: int) -> list[Card]:
        """The cards of a hidden pile that a viewer has been shown, as its view lists them."""
        marks, shown = self._marks, []
        for card in pile:
            if card in marks and marks[card] & viewer:
                shown.append(card)
        if pile._place.zone.layout is not FAN or len(shown) < 2:
            return shown
        if self._hints or self._states:
            return self._by_what_is_known(shown, viewer)
        return sorted(shown, key=self._book.order)

    def _as_listed(self, pile: Pile, seat: int | None) -> Sequence[Card]:
        """A pile in the order in which a viewer's view lists it.

        Where a shown or hinted card lies in a hidden fan would tell of the cards around it.
        """
        viewer = eye(seat)
        if pile._place.seen & viewer or pile._place.zone.layout is not FAN:
            return pile
        return self._by_what_is_known(pile, viewer) if self._marks or self._hints else pile

    def _by_what_is_known(self, cards: Sequence[Card], viewer: int) -> list[Card]:
        def key(card: Card) -> tuple[int, int, str]:
            hints = repr([hint[:3] for hint in self._hints.get(card, ()) if hint.viewers & viewer])
            if self._marks.get(card, 0) & viewer:
                return 0, self._book.order(card), f"{self._states.get(card)}{hints}"
            return 1, hints == "[]", hints

        return sorted(cards, key=key)

    def _restate(self, card: Card, state: CardState) -> None:
        if state == self._book.blank:
            self._states.pop(card, None)
        else:
            self._states[card] = state

    def _log(self) -> Past | None:
        return extended(self._past, self._events)

    def _log_length(self) -> int:
        return (self._past.end if self._past else 0) + len(self._events)

    def _copy(self, watched: bool = False) -> Self:
        twin = self._unlaid(watched)
        twin._lay_out(self._piles, self.counters._values)
        return twin

    def _unlaid(self, watched: bool = False) -> Self:
        """A copy that has yet to be given its piles and counters."""
        twin = object.__new__(type(self))
        twin._follow(self)
        twin._seed, twin._rolls, twin._watched = self._seed, self._rolls, watched or self._watched
        twin._past, twin._events, twin._disturbed = self._log(), [], None
        twin._marks, twin._where = self._marks.copy(), self._where.copy()
        twin._states, twin._hints, twin._due = self._states.copy(), self._hints.copy(), self._due
        twin._question, twin._effect, twin._unnoticed = self._question, None, self._unnoticed
        twin._waiting, twin._quiet = self._question and self._pending, self._quiet
        return twin

    def _follow(self, other: State) -> None:
        """Take over all that is public and is neither a card nor a counter."""
        self._book, self.options = other._book, other.options
        self.seating, self.seats, self.playing = other.seating, other.seats, other.playing
        self._stage, self.phase, self._opened = other._stage, other.phase, other._opened
        self._vacated = other._vacated
        self.turn, self.direction, self._skips = other.turn, other.direction, other._skips
        self._to_act, self._result = other._to_act, other._result
        self._scores = tuple(other._scores)  # Not a Scores, which would set the other's.

    def _adopt(self, other: State) -> None:
        """Become like another table, in place: an effect in progress may hold our piles."""
        self._follow(other)
        self._seed, self._rolls, self._past = other._seed, other._rolls, other._log()
        self._events = self.counters._events = []
        self._marks, self._where = other._marks.copy(), other._where.copy()
        self._states, self._hints = other._states.copy(), other._hints.copy()
        self.counters._values.update(other.counters._values)
        for pile, cards in zip(self._piles, other._piles, strict=True):
            list.__setitem__(pile, slice(None), cards)

    def _lay_out(self, piles: Sequence[Sequence[Card]], counters: dict[Address, Any]) -> None:
        self._piles = laid = [*map(Pile, piles)]
        for place in self._book.places:
            laid[place.index]._place = place
        kind = Counters
        if self._book.card_counters:
            kind = CountersHoldingCards if self._book.holders else CountersOnCards
        self.counters = kind(self, counters.copy())

    def _locate(self) -> dict[Card, int]:
        return {card: index for index, pile in enumerate(self._piles) for card in pile}
