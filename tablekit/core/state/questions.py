"""Asking seats for a move in the middle of an effect."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from tablekit.core.declare.actions import Action, Rule
from tablekit.core.declare.arguments import Count, as_bounds
from tablekit.core.rulebook.checking import required_by
from tablekit.core.rulebook.choices import CardChoice, SetChoice, face_in, standing_for
from tablekit.core.rulebook.judging import Judge, Values
from tablekit.core.rulebook.moves import DECLINE, Move, Offer
from tablekit.core.state.effects import cards_in, finished, next_move, run_triggers
from tablekit.core.state.events import ASKED, PLAYED

if TYPE_CHECKING:
    from tablekit.core.state.table import Table

NOT_NOW = "that is not one of the choices now"


@attrs.frozen
class Answer:
    """What a seat answered. Each argument reads as an attribute, and `action` is the name."""

    seat: int
    action: str
    value: Any
    """What the action's effect returned."""
    _arguments: dict[str, Any]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._arguments:
            raise AttributeError(f"the answer has no argument {name!r}")
        return self._arguments[name]


@attrs.frozen
class Terms:
    """The keyword arguments of `Table.ask`."""

    only: Callable[..., object] | None
    each: Callable[..., object] | None
    count: Count | None
    optional: bool
    always: bool
    prompt: str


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
        return tuple([seat for seat in self.asked if seat in self.able or seat in self.always])

    def open_to(self, seat: int, offers: Sequence[Offer]) -> list[Offer]:
        """What a seat that is waited for chooses from."""
        if not self.optional and seat in self.able:
            return list(offers)
        kept = (each for each in offers if each.choices or each.action.name != DECLINE.action)
        return [*kept, DECLINE._offer]

    def recounted(self, table: Table, offers: Sequence[Offer]) -> Question:
        """The same question, put to the table as it now is."""
        judges = ((seat, Judge(table, seat, offer)) for seat in self.asked for offer in offers)
        able: dict[int, None] = {}
        for seat, judge in judges:
            if seat not in able and judge.has_move():
                able[seat] = None
        return self._replace(able=tuple(able))

    def without(self, seat: int) -> Question:
        """The same question, once a seat has had its say."""
        asked, able = (tuple(s for s in each if s != seat) for each in (self.asked, self.able))
        return self._replace(asked=asked, able=able)


def posed(
    table: Table, seats: int | Iterable[int], actions: Action | Sequence[Action], terms: Terms
) -> tuple[Question, list[Offer]]:
    """Check the arguments of `Table.ask`, and make the question."""
    if not table._effect:
        raise TypeError("only an effect, a step or a trigger that is `async def` can ask")
    is_aloud = isinstance(seats, Iterable)
    asked = sorted(set(seats)) if isinstance(seats, Iterable) else [seats]
    if strangers := [seat for seat in asked if seat not in table.seats]:
        raise LookupError(f"there is no seat {strangers[0]!r} to ask")
    asked = [seat for seat in asked if seat in table.playing or not is_aloud]
    several = (
        actions if isinstance(actions, Sequence) and not isinstance(actions, str) else [actions]
    )
    offers = [offer_for(table, action) for action in several]
    if not table._effect.unawaited:
        author = sys._getframe(2)
        table._effect.asked_at = author.f_code, author.f_lineno
    table._effect.unawaited += 1
    names, always = tuple([each.action.name for each in offers]), (*asked,) * bool(terms.always)
    question = Question(tuple(asked), names, terms.prompt, terms.optional, always, is_aloud)
    return question, _narrowed(offers, terms)


def offer_for(table: Table, action: object) -> Offer:
    """An action, under the rules that now hold."""
    if not isinstance(action, Action):
        raise TypeError(f"{action!r} is not an @action function")
    if action.name not in table._stage.askable:
        raise LookupError(f"to ask for {action.name!r}, list it in tablekit_questions")
    return table._stage.askable[action.name]


async def ask(table: Table, question: Question, offers: Sequence[Offer]) -> Answer | None:
    """See `Table.ask`."""
    for seat, (move, values) in (await _replies(table, question, offers)).items():
        return await _answer(table, seat, move, values)
    return None


async def ask_each(table: Table, question: Question, offers: Sequence[Offer]) -> dict[int, Answer]:
    """See `Table.ask_each`."""
    replies, answers = await _replies(table, question._replace(is_sealed=True), offers), {}
    for seat, (move, values) in sorted(replies.items()):
        (offer, *_) = (each for each in offers if each.bare is move._offer)
        answer: Answer | None
        if (values_now := _if_still_legal(Judge(table, seat, offer), move, values)) is not None:
            answer = await _answer(table, seat, move, values_now)
        else:  # An earlier seat's answer has spoilt this one.
            assert table._effect, "it runs as an effect"
            table._effect.unawaited += 1
            answer = await ask(table, question._replace(asked=(seat,), is_aloud=False), offers)
        if answer:
            answers[seat] = answer
    return answers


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


async def _replies(
    table: Table, question: Question, offers: Sequence[Offer]
) -> dict[int, tuple[Move, Values]]:
    """The moves that are made, whose effects have yet to run."""
    effect, replies = table._effect, dict[int, tuple[Move, Values]]()
    assert effect, "it runs as an effect"
    effect.unawaited -= 1
    if table._due:
        await run_triggers(table)
    opened, at, is_aloud = table._opened, table._log_length(), question.is_aloud
    is_telling = not question.always and any(each.choices or each.gates for each in offers)
    question = question._replace(at=at, put_to=question.asked, is_telling=is_telling)
    question = question.recounted(table, offers)
    table._events.append((ASKED, question.asked, is_telling))
    table._opened = at if question.is_sealed else opened
    while question.to_act and (question.is_sealed or not replies):
        table._question, effect.offers = question, offers
        seat, move = await next_move()
        question, table._question = table._question.without(seat), None
        values = tuple(move._offer.values(table, seat, move))
        is_told = is_aloud or move is DECLINE
        table._events.append((PLAYED, seat, move, table.phase, table._opened, is_told, values))
        if move is not DECLINE:
            replies[seat] = (move, values)
    table._opened = opened
    return replies


async def _answer(table: Table, seat: int, move: Move, values: Values) -> Answer:
    action = move._offer.action
    arguments = dict(zip(action.arguments, values, strict=True))
    value = await finished(table, action.effect(table, seat, *values))
    return Answer(seat, action.name, arguments.get("value") if value is None else value, arguments)


def _narrowed(offers: list[Offer], terms: Terms) -> list[Offer]:
    """The offers with a question's own conditions among their rules."""
    only, each, count, prompt = terms.only, terms.each, terms.count, terms.prompt
    if only is None and each is None and count is None:
        return offers
    reason = f"{NOT_NOW} ({prompt.rstrip('.')})" if prompt else NOT_NOW
    wanted = required_by(only) if only else []
    by_name = [offer for offer in offers if {"seat", *offer.action.arguments}.issuperset(wanted)]
    narrowed = []
    for offer in offers:
        choices, rules = list(offer.choices), [list(each) for each in (offer.gates, *offer.rules)]
        for at, choice in enumerate(choices):
            if count is not None and isinstance(choice, SetChoice):
                choices[at] = attrs.evolve(choice, count=as_bounds(count))
            if each and isinstance(choice, CardChoice):
                rules[at + 1].append(Rule("", (), reason, _for_each(each), True, False, ()))
        if only and (offer in by_name or not by_name):
            names = ["seat", *offer.action.arguments]
            leading = iter(range(1, len(wanted) + 1))
            order = [names.index(n) if by_name or n == "seat" else next(leading) for n in wanted]
            if (depth := max(order, default=0)) < len(names):
                rules[depth].append(Rule("", (), reason, _given(only, order), False, False, ()))
            elif len(offers) == 1:
                given = ", ".join(names[1:])
                raise TypeError(f"only= takes ({', '.join(wanted)}), but is given ({given})")
        narrowed.append(offer.with_rules(rules[0], rules[1:], tuple(choices)))
    return narrowed


def _given(only: Callable[..., object], order: Sequence[int]) -> Callable[..., object]:
    return lambda table, *values: only(*[values[at] for at in order])


def _for_each(each: Callable[..., object]) -> Callable[..., object]:
    return lambda *given: [card for card in given[-1] if each(card)]
