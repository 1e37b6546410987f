"""Looking ahead through a turn that is legal only as a whole."""

from collections import Counter
from contextvars import ContextVar
from typing import Any, NoReturn
from weakref import ref

from tablekit.core.declare.actions import Action
from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import FAN
from tablekit.core.play.flow import Flow
from tablekit.core.play.takeback import surprises
from tablekit.core.rulebook.judging import Judge
from tablekit.core.rulebook.menus import menu_of
from tablekit.core.rulebook.moves import Move
from tablekit.core.state.events import SHOWN
from tablekit.core.state.table import Table


def can_finish(table: Table, seat: int, action: Action, *arguments: Any) -> bool:
    """Whether a seat that made this move would still have a legal move, or be done.

    Ask it in the last rule of each action that may lead to a dead end: the rules then look ahead
    through the whole turn. The looking stops, with a yes, at anything the seat could not foresee.
    """
    if table._question or seat not in table._to_act:
        raise TypeError("can_finish is for the rules of a phase, while it is that seat's move")
    (offer,) = menu_of(table._stage, action).offers
    if len(arguments) != len(offer.choices):
        wanted = ", ".join(["table", "seat", action.effect.__name__, *action.arguments])
        raise TypeError(f"can_finish needs the whole move: can_finish({wanted})")
    search = _latest.get()
    if not (search and search.is_from(table, seat)):
        _latest.set(search := _Search(table, seat))
    return search.can_go_on(table, Judge(table, seat, offer).move(arguments))


class _Search:
    """What has been found from one position. It goes deeper through the game's own rules."""

    def __init__(self, table: Table, seat: int) -> None:
        self._start = ref(table), table._log_length(), seat
        self._verdicts: dict[object, bool] = {}
        self._path: set[object] = set()
        self._has_circled = False

    def is_from(self, table: Table, seat: int) -> bool:
        """Whether it is under way, or was for another move of the same list."""
        return bool(self._path) or self._start == (ref(table), table._log_length(), seat)

    def can_go_on(self, table: Table, move: Move) -> bool:
        """Whether a move leaves a way on, or might, for all that the seat can tell."""
        try:
            return self._can_go_on(table, move)
        except _Read:
            return True
        except KeyError as error:  # The rulebook's look-up tables know only real cards.
            if _Buried not in map(type, error.args):
                raise
            return True

    def _can_go_on(self, table: Table, move: Move) -> bool:
        seat, twin = self._start[-1], table._copy()
        if not self._path:
            _bury(twin, seat)
        after = _Trial(twin).after(seat, move)
        if seat not in after._to_act or after._question:
            return True
        for event in surprises(after, seat, table._log_length()):
            if event[0] != SHOWN or {*map(type, event[1])} != {_Buried}:
                return True
        if (position := _position(after)) in self._path:
            self._has_circled = True
            return False
        if (verdict := self._verdicts.get(position)) is not None:
            return verdict
        self._path.add(position)
        try:
            offers = sorted(after._stage.offers, key=lambda offer: offer.again)
            verdict = any(Judge(after, seat, offer).has_move() for offer in offers)
        finally:
            self._path.remove(position)
        if verdict and self._has_circled:  # What led only back to here has a way out after all.
            self._verdicts.clear()
        self._verdicts[position] = verdict
        return verdict


_latest: ContextVar[_Search | None] = ContextVar("latest", default=None)


class _Trial(Flow):
    """A spare table, on which one move is made unjudged. Errors are left to the real match."""

    __slots__ = ()

    def __init__(self, table: Table) -> None:
        self._take_up(table)
        self._table._watched = False

    def after(self, seat: int, move: Move) -> Table:
        self._play_with_care(seat, move)
        return self._table

    def _fail(self, error: BaseException, *_: object) -> NoReturn:
        raise error

    _read = _blame = _roll_back = NotImplemented


class _Read(BaseException):
    """A buried card has been looked at. A game's `except Exception` does not catch it."""


class _Buried(Card):
    """Stands for a card under the top of a pile. Uncovering it is no news until it is read."""

    def __getattr__(self, name: str) -> NoReturn:
        raise _Read


def _bury(table: Table, seat: int) -> None:
    for pile in (pile for pile in table._piles if pile._place.shows_ends):
        cards = [card or object.__new__(_Buried) for card in table._seen_in(pile, seat)]
        list.__setitem__(pile, slice(None), cards)
        table._where.update(dict.fromkeys(cards, pile._place.index))


def _position(table: Table) -> object:
    """All that a rule can go by, but for the order of a fan and which group has which number."""
    book, states, marks = table._book, table._states, table._marks
    counters, piles = table.counters._values.copy(), []
    for pile in filter(None, table._piles):
        place = pile._place
        cards = [-1 if type(card) is _Buried else book.order(card) for card in pile]
        if place.zone.layout is FAN:
            cards.sort()
        if place.zone.groups:
            own = map(counters.pop, book.group_counters[place.index])
            piles.append((place.zone.name, place.zone.per and place.owner, *own, *cards))
        else:
            piles.append((place.index, *cards))
    singled_out = (
        (card, table._where[card], states.get(card), marks.get(card)) for card in {*states, *marks}
    )
    play = table.phase, table.turn, table.direction, table.playing, table._skips, table._scores
    return play, frozenset(Counter(piles).items()), frozenset(singled_out), *counters.items()
