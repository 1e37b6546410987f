"""Choosing a move a pick at a time, for actions that have too many attempts to list."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from tablekit.core.declare.actions import Rule
from tablekit.core.declare.arguments import Number
from tablekit.core.errors import IllegalMove
from tablekit.core.hidden.views import View
from tablekit.core.internal import (
    DONE,
    CardChoice,
    Choice,
    Nth,
    Pieces,
    SetChoice,
    blaming,
    judges_of,
)
from tablekit.core.play.match import Match
from tablekit.core.text import printable, quoted, tidied, unknown
from tablekit.display.choosing.controls import Pick, pick_of
from tablekit.display.faces import Cast, words

_MOST_NUMBERS = 24


class NextPick(Struct, frozen=True):
    """Something that could be chosen next."""

    pick: Pick
    refusal: str = ""
    """Why it leads to no legal move; empty if it leads to one."""


class MoveDraft(Struct, frozen=True):
    """A move as far as it has been chosen."""

    action: str
    picks: tuple[Pick, ...]
    asks: str = ""
    """The name of the argument that is being chosen; empty once there is none."""
    options: tuple[NextPick, ...] = ()
    """For text, the game's examples."""
    move: str = ""
    """The legal move that confirming would now make, if there is one."""
    refusal: str = ""
    """Why the cards that have been gathered are no set yet."""
    count: tuple[int, int | None] | None = None
    """The fewest and the most cards, while a set is being gathered."""
    text: int = 0
    """The most characters, if a player's own words are wanted."""
    span: tuple[int, int] | None = None
    """The lowest and highest legal number, where `options` has only some of those between."""


def draft_of(match: Match, seat: int, cast: Cast, action: str, values: Sequence[str]) -> MoveDraft:
    """What can follow the picks that have these values. IllegalMove says why they cannot stand."""
    view = match.view(seat, since=match.log_length)
    with blaming(match, f"listing the moves of seat {seat}"):
        judges = {each.offer.action.name: each for each in reversed(judges_of(match, seat))}
        if action not in judges:
            raise IllegalMove(unknown("move", action, judges) if judges else "it is not your turn")
        if gate := judges[action].shut():
            raise IllegalMove(gate.reason, gate.name or None)
        so_far, picks = Pieces(judges[action]), []
        for typed in values:
            pick, value = _taken(view, cast, so_far, typed)
            so_far = so_far.then(value)
            picks.append(pick)
        if (choice := so_far.choice) is None:
            return MoveDraft(action, tuple(picks), move=str(so_far.judge.move(so_far.values)))
        return _open(view, cast, so_far, choice, tuple(picks))


def _open(
    view: View, cast: Cast, so_far: Pieces, choice: Choice, picks: tuple[Pick, ...]
) -> MoveDraft:
    judge, verdicts = so_far.judge, so_far.options()
    details: dict[str, Any] = {"text": choice.longest_text}
    if isinstance(choice, SetChoice):
        details |= {"count": choice.count, "refusal": _reason(verdicts[DONE])}
        if choice is judge.offer.choices[-1] and not verdicts.pop(DONE):
            details["move"] = str(judge.move(so_far.then(DONE).values))
    elif isinstance(choice.argument, Number) and len(verdicts) > _MOST_NUMBERS:
        legal = [number for number, rule in verdicts.items() if not rule]
        details["span"] = (legal[0], legal[-1]) if len(legal) > _MOST_NUMBERS else None
        verdicts = dict.fromkeys([*legal[: -1 : len(legal) // _MOST_NUMBERS + 1], *legal[-1:]])
    named = _picks(view, cast, so_far, choice, list(verdicts))
    options = tuple(NextPick(pick, _reason(verdicts[value])) for value, pick in named.items())
    return MoveDraft(judge.offer.action.name, picks, words(choice.name), options, **details)


def _taken(view: View, cast: Cast, so_far: Pieces, typed: str) -> tuple[Pick, Any]:
    """The pick that has some value, and what it stands for."""
    judge, choice = so_far.judge, so_far.choice
    if choice and choice.longest_text:
        text = tidied(typed[: 2 * choice.longest_text + 100])
        if not 0 < len(text) <= choice.longest_text:
            raise IllegalMove(f"type from 1 to {choice.longest_text:,} characters")
        offered = {text: Pick("text", text, text)}
    elif choice:
        values = [v for v in judge.candidates(so_far.values) if v not in so_far.gathered]
        if isinstance(choice.argument, Number):
            values = [value for value in values if str(value) == typed]
        offered = _picks(
            view, cast, so_far, choice, values + [DONE] * isinstance(choice, SetChoice)
        )
    for value, pick in offered.items() if choice else ():
        if pick.value == typed or pick.kind == "text":
            if rule := so_far.refusal(value):
                raise IllegalMove(rule.reason, rule.name or None)
            return pick, value
    raise IllegalMove(f"{quoted(typed)} cannot be chosen now")


def _picks(
    view: View, cast: Cast, so_far: Pieces, choice: Choice, values: Sequence[Any]
) -> dict[Any, Pick]:
    judge, earlier = so_far.judge, so_far.values
    keys: dict[Any, Any] = {}
    if isinstance(choice, SetChoice):
        # Each card has a pick of its own, though equal ones make the same move.
        named = Counter[str]()
        for card in choice.visible(judge.table, judge.seat, earlier):
            named[card.name] += 1
            face = choice.faces[card]
            keys[card] = Nth(face, named[card.name]) if named[card.name] > 1 else face
    elif isinstance(choice, CardChoice):
        keys = {card: choice.key(judge.table, judge.seat, earlier, card) for card in values}
    return {
        value: Pick("done", DONE, "Done")
        if value is DONE
        else pick_of(view, cast, choice, earlier, keys.get(value, value))
        for value in values
    }


def _reason(rule: Rule | None) -> str:
    return printable(rule.reason) if rule else ""
