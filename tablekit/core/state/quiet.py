"""Questions at which a table of people must not show who passes, or who could have answered.

Only a match that is watched notes them, so they cost a playout nothing.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import FunctionType
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from tablekit.core.rulebook.choices import CardChoice, SetChoice
from tablekit.core.rulebook.judging import Judge
from tablekit.core.seating import ALL, eye

if TYPE_CHECKING:
    from tablekit.core.state.effects import Terms
    from tablekit.core.state.questions import Question
    from tablekit.core.state.table import Table


class QuietQuestion(NamedTuple):
    """Such a question, with the table as it stood. The match may have run on past it."""

    posed: Question
    table: Table
    seats: tuple[int, ...]
    """Who is waited for: all who were asked, less those who plainly have no answer."""
    is_chance: bool
    """Whether it is a chance to speak out of turn, which may be let go by."""
    before: QuietQuestion | None


def note_if_quiet(table: Table, question: Question, terms: Terms) -> None:
    """Keep a question that has just been logged, if it is one of these."""
    if len(table.seats) == 1:
        return
    is_for_several, is_open = len(question.asked) > 1, question.optional and not question.is_sealed
    # Of one seat that must answer if it can, the answer or the lack of one tells all.
    may_hide = (is_open or question.is_sealed or is_for_several) and not question.always
    unsure = _unsure(table, question.asked, terms) if may_hide else []
    seats = tuple(sorted({*question.to_act, *unsure}))
    # Where all must answer and all can, the answers will show that, so let them see who is slow.
    is_plain = question.is_sealed and not question.optional and seats == question.to_act
    if seats and (is_open or (unsure and not is_plain)):
        mover = table._effect and table._effect.mover
        is_chance = is_open and (is_for_several or bool(mover and mover[0] not in seats))
        table._quiet = QuietQuestion(question, table._copy(), seats, is_chance, table._quiet)


def _unsure(table: Table, asked: Sequence[int], terms: Terms) -> list[int]:
    """The seats of which the rules cannot say if they have an answer, but by reading a secret."""
    menu, only, each, _ = terms
    is_opaque = _remembers(only) or _remembers(each)

    def is_unsure(seat: int) -> bool:
        return any(_reads_a_secret(Judge(table, seat, offer)) for offer in menu.offers)

    with _secrets_covered(table):
        return [seat for seat in asked if is_opaque or is_unsure(seat)]


def _reads_a_secret(judge: Judge) -> bool:
    offer = judge.offer
    is_choosy = any(offer.rules) or any(
        isinstance(each, SetChoice) and each.argument.among for each in offer.choices
    )
    zones = (zone for each in offer.choices if isinstance(each, CardChoice) for zone in each.zones)
    piles = (
        p for zone in zones for p in judge.table.every(zone) if p._place.seen & eye(judge.seat)
    )
    if is_choosy and any(_Covered in map(type, pile) for pile in piles):
        return True
    try:
        # With no rule on its cards, it is enough to have some, and everyone can count them.
        judge.has_move() if is_choosy else judge.shut()
    except (_Peeked, Exception):
        return True
    return False


def _remembers(test: object) -> bool:
    """Whether a question's own condition holds a value of its effect's, which may be a secret."""
    if not isinstance(test, FunctionType):
        return test is not None
    return bool(test.__defaults__ or {*test.__code__.co_freevars} - {"table", "seat"})


class _Peeked(BaseException):
    """A game's `except Exception` does not catch it."""


class _Covered:
    """Stands for a hidden card or value. Whatever is done with it raises."""

    def _refuse(self, *_: object) -> NoReturn:
        raise _Peeked

    __getattr__ = __eq__ = __hash__ = __bool__ = __repr__ = _refuse


@contextmanager
def _secrets_covered(table: Table) -> Iterator[None]:
    """Cover all that a spectator cannot see. It is done in place, as conditions hold the table."""
    covered: Any = _Covered()
    book, values = table._book, table.counters._values
    hidden = [pile for pile in table._piles if pile._place.seen != ALL]
    real_cards, real_values = [[*pile] for pile in hidden], values.copy()
    try:
        for pile in hidden:
            seen = [card or covered for card in table._seen_in(pile, None)]
            list.__setitem__(pile, slice(None), seen)
        values.update({at: covered for at, cell in book.cells.items() if cell.seen != ALL})
        yield
    finally:
        for pile, cards in zip(hidden, real_cards, strict=True):
            list.__setitem__(pile, slice(None), cards)
        values.update(real_values)
