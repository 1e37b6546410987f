"""What may follow the pieces that have been chosen for one action."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import Any

import attrs
from msgspec import Struct, field

from tablekit import Card, IllegalMove, Match, Number, Rule, View
from tablekit.core.internal import (
    DONE,
    CardChoice,
    Choice,
    Nth,
    Pieces,
    SetChoice,
    blaming,
    judges_of,
    rulebook,
)
from tablekit.core.text import printable, quoted, tidied, unknown
from tablekit.display.choosing.pieces import Attempt, Control, Piece, piece_of
from tablekit.display.faces import Cast, words

_MOST_NUMBERS = 24
MOST_WAYS = 3
"""Of paying, that a prompt spells out."""


class NextPiece(Struct, frozen=True):
    """Something that could be chosen next."""

    piece: Piece = field(name="pick")
    refusal: str = ""
    """Why it leads to no legal move; empty if it leads to one."""
    move: str = ""
    """The move that it completes, where that is known without asking further."""


class NextPieces(Struct, frozen=True):
    """A move as far as it has been chosen."""

    action: str
    pieces: tuple[Piece, ...] = field(name="picks")
    asks: str = ""
    """The name of the argument that is being chosen; empty once there is none."""
    options: tuple[NextPiece, ...] = ()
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

    @property
    def kind(self) -> str:
        """The kind of piece that comes next, if any does."""
        return "text" if self.text else self.options[0].piece.kind if self.options else ""

    @property
    def legal(self) -> list[Piece]:
        """The options that are allowed."""
        return [each.piece for each in self.options if not each.refusal]


@attrs.frozen(slots=False, eq=False)
class Listed:
    """An action whose every attempt is listed, with those that begin with its `pieces`."""

    control: Control
    attempts: Sequence[Attempt]
    pieces: tuple[Piece, ...] = ()

    @cached_property
    def next(self) -> NextPieces:
        """What may follow. Legal attempts come first, so they speak for a piece that they share."""
        name, asks, depth = self.control.name, self.control.asks, len(self.pieces)
        if depth == len(asks):
            move, refusal = self.attempts[0].move, self.attempts[0].refusal
            return NextPieces(name, self.pieces, move="" if refusal else move, refusal=refusal)
        options: dict[Piece, NextPiece] = {}
        for each in self.attempts:
            piece, move = each.pieces[depth], each.move if depth + 1 == len(asks) else ""
            options.setdefault(piece, NextPiece(piece, each.refusal, move))
        return NextPieces(name, self.pieces, asks[depth], tuple(options.values()))

    def then(self, piece: Piece) -> "Listed":
        """The same with one more piece."""
        attempts = [each for each in self.attempts if each.pieces[len(self.pieces)] == piece]
        return Listed(self.control, attempts, (*self.pieces, piece))


@attrs.frozen(slots=False, eq=False)
class Batched:
    """An action that is made several times over, whose cards are gathered as if they were a set."""

    control: Control
    pieces: tuple[Piece, ...] = ()

    @property
    def moves(self) -> tuple[str, ...]:
        """The move for each card that has been gathered."""
        moves = {each.pieces[0]: each.move for each in self.control.attempts}
        return tuple(moves[piece] for piece in self.pieces)

    @cached_property
    def next(self) -> NextPieces:
        """What may follow."""
        name, count = self.control.name, self.control.batch
        missing = count - len(self.pieces)
        cards = [NextPiece(each.pieces[0], each.refusal) for each in self.control.attempts]
        if not missing:
            return NextPieces(name, self.pieces, move=self.moves[-1])
        refusal = f"choose {missing} more"
        return NextPieces(name, self.pieces, "card", tuple(cards), "", refusal, (count, count))

    def then(self, piece: Piece) -> "Batched":
        """The same with one more card."""
        return Batched(self.control, (*self.pieces, piece))


@attrs.frozen(slots=False, eq=False)
class Stepwise:
    """An action with too many attempts to list, whose rules are asked after each piece."""

    view: View
    cast: Cast
    so_far: Pieces
    pieces: tuple[Piece, ...] = ()

    @cached_property
    def next(self) -> NextPieces:
        """What may follow."""
        so_far, judge = self.so_far, self.so_far.judge
        if so_far.choice:
            return _open(self.view, self.cast, so_far, so_far.choice, self.pieces)
        return NextPieces(judge.offer.action.name, self.pieces, move=str(judge.move(so_far.values)))

    def then(self, piece: Piece) -> "Stepwise":
        """The same with one more piece. IllegalMove says why its value cannot stand."""
        piece, value = _taken(self.view, self.cast, self.so_far, piece.value)
        return Stepwise(self.view, self.cast, self.so_far.then(value), (*self.pieces, piece))

    @property
    def before_set(self) -> tuple[Piece, ...]:
        """The pieces, less those of a set that is still open."""
        return self.pieces[: len(self.pieces) - len(self.so_far.gathered)]

    @cached_property
    def payments(self) -> list["Stepwise"]:
        """Where earlier pieces decide what tokens will do, the first few ways to finish the set."""
        so_far, choice = self.so_far, self.so_far.choice
        judge, earlier = so_far.judge, so_far.values
        if not (earlier and isinstance(choice, SetChoice)) or judge.is_cut_short(earlier):
            return []
        places = choice.places(rulebook(self.view.game), judge.seat, earlier)
        if not all(place.zone.tokens is True for place in places):
            return []

        def paid(tokens: tuple[Card, ...]) -> Stepwise:
            named = _named(self.view, self.cast, so_far, choice, tokens).values()
            pieces = *self.before_set, *named
            return Stepwise(self.view, self.cast, Pieces(judge, (*earlier, tokens)), pieces)

        sets = judge.sets(earlier, so_far.gathered)
        ways = (tokens for tokens in sets if judge.can_finish((*earlier, tokens)))
        return [*map(paid, islice(ways, MOST_WAYS + 1))]


def draft_of(match: Match, seat: int, cast: Cast, action: str, values: Sequence[str]) -> NextPieces:
    """What may follow the pieces with these values. IllegalMove says why they cannot stand."""
    with blaming(match, f"listing the moves of seat {seat}"):
        judges = {each.offer.action.name: each for each in reversed(judges_of(match, seat))}
        if action not in judges:
            raise IllegalMove(unknown("move", action, judges) if judges else "it is not your turn")
        if gate := judges[action].shut():
            raise IllegalMove(gate.reason, gate.name or None)
        begun = Stepwise(match.view(seat, match.log_length), cast, Pieces(judges[action]))
        for typed in values:
            begun = begun.then(Piece("value", typed, typed))
        return begun.next


def _open(
    view: View, cast: Cast, so_far: Pieces, choice: Choice, pieces: tuple[Piece, ...]
) -> NextPieces:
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
    named = _named(view, cast, so_far, choice, list(verdicts))
    options = tuple(NextPiece(piece, _reason(verdicts[value])) for value, piece in named.items())
    return NextPieces(judge.offer.action.name, pieces, words(choice.name), options, **details)


def _taken(view: View, cast: Cast, so_far: Pieces, typed: str) -> tuple[Piece, Any]:
    """The piece that has some value, and what it stands for."""
    judge, choice = so_far.judge, so_far.choice
    if choice and choice.longest_text:
        text = tidied(typed[: 2 * choice.longest_text + 100])
        if not 0 < len(text) <= choice.longest_text:
            raise IllegalMove(f"type from 1 to {choice.longest_text:,} characters")
        offered = {text: Piece("text", text, text)}
    elif choice:
        values = [v for v in judge.candidates(so_far.values) if v not in so_far.gathered]
        if isinstance(choice.argument, Number):
            values = [value for value in values if str(value) == typed]
        offered = _named(
            view, cast, so_far, choice, values + [DONE] * isinstance(choice, SetChoice)
        )
    for value, piece in offered.items() if choice else ():
        if piece.value == typed or piece.kind == "text":
            if rule := so_far.refusal(value):
                raise IllegalMove(rule.reason, rule.name or None)
            return piece, value
    raise IllegalMove(f"{quoted(typed)} cannot be chosen now")


def _named(
    view: View, cast: Cast, so_far: Pieces, choice: Choice, values: Sequence[Any]
) -> dict[Any, Piece]:
    judge, earlier = so_far.judge, so_far.values
    keys: dict[Any, Any] = {}
    if isinstance(choice, SetChoice):
        # Each card has a piece of its own, though equal ones make the same move.
        named = Counter[str]()
        for card in choice.visible(judge.table, judge.seat, earlier):
            named[card.name] += 1
            face = choice.faces[card]
            keys[card] = Nth(face, named[card.name]) if named[card.name] > 1 else face
    elif isinstance(choice, CardChoice):
        keys = {card: choice.key(judge.table, judge.seat, earlier, card) for card in values}
    return {
        value: Piece("done", DONE, "Done")
        if value is DONE
        else piece_of(view, cast, choice, earlier, keys.get(value, value))
        for value in values
    }


def _reason(rule: Rule | None) -> str:
    return printable(rule.reason) if rule else ""
