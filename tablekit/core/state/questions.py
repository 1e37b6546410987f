"""Asking seats for a move in the middle of an effect."""

from __future__ import annotations

import sys
from collections.abc import Generator, Iterable, Sequence
from types import SimpleNamespace, coroutine
from typing import TYPE_CHECKING, Any, NamedTuple

from tablekit.core.rulebook.choices import CardChoice, SetChoice, face_in, standing_for
from tablekit.core.rulebook.judging import Judge, Values
from tablekit.core.rulebook.menus import Menu, with_a_pass
from tablekit.core.rulebook.moves import DECLINE, Move, Offer
from tablekit.core.state.effects import WAITING, Given, Terms, cards_in, finished, run_triggers
from tablekit.core.state.events import ASKED, PLAYED
from tablekit.core.state.quiet import note_if_quiet

if TYPE_CHECKING:
    from tablekit.core.state.table import Table

Posing = tuple[Any, ...]
"""The fields of a `Question` that an author gives, which come first."""
_new = tuple.__new__
"""It makes a NamedTuple in a third of the usual time."""


class Answer(SimpleNamespace):
    """What a seat answered. Each argument reads as an attribute, and `action` is the name."""

    seat: int
    action: str
    value: Any
    """What the action's effect returned."""

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"the answer has no argument {name!r}")


class Question(NamedTuple):
    """A question that is waiting for answers."""

    asked: tuple[int, ...]
    """Those who have yet to answer or pass, which everyone knows."""
    actions: tuple[str, ...]
    prompt: str
    optional: bool
    always: tuple[int, ...]
    """Those who are waited for even if they have no answer."""
    is_aloud: bool
    """Whether it is put to a list of seats, so that its answer is told to all."""
    is_sealed: bool = False
    at: int = 0
    """Its entry of the log."""
    put_to: tuple[int, ...] = ()
    """All who were asked."""
    is_telling: bool = False
    """Whether it tells anything hidden that a seat can or cannot answer."""
    able: tuple[int, ...] = ()
    """Those of them who have an answer, which is a secret."""

    @property
    def to_act(self) -> tuple[int, ...]:
        """Those who are waited for."""
        if not self.always:
            return self.able
        if self.always is self.put_to:
            return self.asked
        return tuple([seat for seat in self.asked if seat in self.able or seat in self.always])

    def open_to(self, seat: int, offers: Sequence[Offer]) -> list[Offer]:
        """What a seat that is waited for chooses from."""
        return list(offers) if not self.optional and seat in self.able else with_a_pass(offers)

    def recounted(self, table: Table, menu: Menu) -> Question:
        """The same question, put to the table as it now is."""
        return self._replace(able=_able(table, self.asked, menu))

    def without(self, seat: int) -> Question:
        """The same question, once a seat has had its say."""
        asked, able = self.asked, self.able
        at = asked.index(seat)
        asked = asked[:at] + asked[at + 1 :]
        able = asked if able is self.asked else tuple([each for each in able if each != seat])
        return _new(Question, (asked, *self[1:-1], able))


def posed(table: Table, seats: Any, terms: Terms, optional: bool, always: bool) -> Posing:
    """Check the arguments of `Table.ask`."""
    if not (effect := table._effect):
        raise TypeError("only an effect, a step or a trigger that is `async def` can ask")
    if type(seats) is int and seats in table.seats:
        asked: tuple[int, ...] = (seats,)
        is_aloud = False
    else:
        is_aloud = isinstance(seats, (list, tuple, Iterable))  # The last is slow to test.
        wanted = {*seats} if is_aloud else {seats}
        asked = tuple(filter(wanted.__contains__, table.playing if is_aloud else table.seats))
        if len(asked) < len(wanted) and (strangers := wanted.difference(table.seats)):
            raise LookupError(f"there is no seat {min(strangers)!r} to ask")
    if not effect.unawaited:
        author = sys._getframe(2)
        effect.asked_at = author, author.f_lasti
    effect.unawaited += 1
    return asked, terms[0].names, terms[3], optional, asked if always else (), is_aloud


async def ask(table: Table, question: Posing, terms: Terms) -> Answer | None:
    """See `Table.ask`."""
    for seat, move, values in await _replies(table, question, terms, False):
        return await _answer(table, seat, move, values)
    return None


async def ask_each(table: Table, question: Posing, terms: Terms) -> dict[int, Answer]:
    """See `Table.ask_each`."""
    answers, offers, effect = {}, terms[0].offers, table._effect
    assert effect, "it runs as an effect"
    for seat, move, values in sorted(await _replies(table, question, terms, is_sealed=True)):
        offer, effect.terms = offers[terms[0].names.index(move.action)], terms
        answer: Answer | None
        if offer.is_constant and not offer.gates:
            answer = await _answer(table, seat, move, values)
        elif (values_now := _if_still_legal(Judge(table, seat, offer), move, values)) is not None:
            answer = await _answer(table, seat, move, values_now)
        else:  # An earlier seat's answer has spoilt this one.
            effect.unawaited += 1
            answer = await ask(table, ((seat,), *question[1:5], False), terms)
        if answer:
            answers[seat] = answer
    return answers


def _able(table: Table, asked: tuple[int, ...], menu: Menu) -> tuple[int, ...]:
    if not menu.is_telling and menu.names:
        return asked
    able: tuple[int, ...] = ()
    for seat in asked:
        if menu.has_move(table, seat):
            able += (seat,)
    return asked if able == asked else able


def _if_still_legal(judge: Judge, move: Move, values: Values) -> Values | None:
    """A move's values now: the very cards that were chosen or, if those have gone, equal ones."""
    table, seat = judge.table, judge.seat
    found: Values = ()
    for choice, key, value in zip(judge.offer.choices, move._keys, values, strict=True):
        if isinstance(choice, CardChoice):
            cards = cards_in([value])
            held = standing_for(choice.groups(table, seat, found), cards)
            if len(held) == len(cards):
                value = held if isinstance(choice, SetChoice) else held[0]
            elif key != face_in(key):
                return None
            else:
                try:
                    value = choice.value(table, seat, found, key)
                except LookupError:
                    return None
        elif not (choice.longest_text or value in judge.candidates(found)):
            return None
        if judge.refusal(found, value):
            return None
        found += (value,)
    return None if judge.shut() else found


@coroutine
def _replies(
    table: Table, posed: Posing, terms: Terms, is_sealed: bool
) -> Generator[object, Given, list[Given]]:
    """The moves that are made, whose effects have yet to run."""
    effect, replies = table._effect, []
    assert effect, "it runs as an effect"
    effect.unawaited -= 1
    if table._due:
        yield from run_triggers(table).__await__()
    asked, names, prompt, optional, always, is_aloud = posed[:6]
    effect.terms = terms
    opened, at, able = table._opened, table._log_length(), _able(table, asked, terms[0])
    is_telling = not always and terms[0].is_telling
    question = _new(
        Question,
        (asked, names, prompt, optional, always, is_aloud, is_sealed, at, asked, is_telling, able),
    )
    table._events.append((ASKED, asked, is_telling))
    if is_sealed:
        table._opened = at
    if table._watched:
        note_if_quiet(table, question, terms)
    while question.able or (always and question.to_act):
        table._question = question
        seat, move, values = yield WAITING
        question, table._question = table._question, None
        is_told = is_aloud or move is DECLINE
        table._events.append((PLAYED, seat, move, table.phase, table._opened, is_told, values))
        if move is not DECLINE:
            replies.append((seat, move, values))
            if not is_sealed:
                break
        if len(question.asked) == 1:
            break
        question = question.without(seat)
    table._opened = opened
    return replies


async def _answer(table: Table, seat: int, move: Move, values: Values) -> Answer:
    action, answer = move._offer.action, Answer()
    if (value := action.effect(table, seat, *values)) is not None or table._due:
        value = await finished(table, value)
    own = answer.__dict__
    for name in action.arguments:
        own[name] = values[len(own)]
    own["seat"], own["action"] = seat, action.name
    own["value"] = own.get("value") if value is None else value
    return answer
