"""A seat's actions, their moves, and the pieces that each move is made of."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from tablekit import Angle, Card, CardIn, CardsIn, Move, OtherSeat, PositionIn, SlotOf, Text, View
from tablekit.core.declare.standard import SUIT_NAMES, SUIT_SYMBOLS
from tablekit.core.internal import (
    CardChoice,
    Choice,
    Nth,
    Offer,
    Place,
    SetChoice,
    drawn_order,
    keys_of,
    offer_of,
    rulebook,
)
from tablekit.core.text import printable
from tablekit.display.faces import Cast, value_text

_KINDS = {
    CardIn: "card",
    CardsIn: "card",
    Text: "text",
    PositionIn: "position",
    SlotOf: "slot",
    OtherSeat: "seat",
    Angle: "angle",
}


class Piece(Struct, frozen=True):
    """One argument of a move or, of a set, one card. The protocol calls it a pick."""

    kind: str
    """`card`, `position`, `slot`, `seat`, `angle`, `text`, `done` (closing a set), or `value`."""
    value: str
    """As typed: a card's name, a position from 1, and so on."""
    label: str
    stack: str = ""
    """The key of the stack that holds the card or position, or that is the slot."""
    index: int | None = None
    """Where a card is in that stack as it is drawn, if it matters which of equal cards is meant."""


class Attempt(Struct, frozen=True):
    """A move, legal or not."""

    move: str
    pieces: tuple[Piece, ...] = field(name="picks")
    refusal: str = ""
    """Why it is not allowed; empty if it is."""


class Control(Struct, frozen=True):
    """An action and all its attempts."""

    name: str
    label: str
    help: str
    usage: str
    asks: tuple[str, ...]
    """The names of its arguments."""
    attempts: tuple[Attempt, ...]
    stepwise: bool = False
    """Whether its attempts are left out, and it is chosen a piece at a time."""
    refusal: str = ""
    """Why a stepwise action cannot be used at all now; empty if it can."""
    declines: bool = False
    """Whether it is the `pass` that leaves a question unanswered."""
    batch: int = 0
    """How many more times it must be made, if a table may gather those and confirm them at once."""

    @property
    def is_possible(self) -> bool:
        """Whether it has a legal move."""
        return not self.refusal if self.stepwise else any(not a.refusal for a in self.attempts)


def piece_of(view: View, cast: Cast, choice: Choice, earlier: Sequence[Any], key: Any) -> Piece:
    """The piece for one argument of a move or, of a set, for one card."""
    piece = _unplaced(cast, view.seat or 0, choice, earlier, key)
    if not isinstance(choice, CardChoice):
        return piece
    face, number = key[:2] if isinstance(key, Nth) else (key, 1)
    is_told_apart = choice.is_numbered or isinstance(key, Nth)
    for place in choice.places(rulebook(view.game), view.seat or 0, earlier):
        cards = view.zones[place.key]
        for at in range(len(cards))[-1 if place.zone.name in choice.tops else 0 :]:
            if cards[at] is face or (is_told_apart and str(cards[at]) == face.name):
                if (number := number - 1) > 0:
                    continue
                is_needed = is_told_apart or isinstance(choice, SetChoice)
                index = list(drawn_order(view, place)).index(at) if is_needed else None
                return replace(piece, stack=place.key, index=index)
    return piece


def _unplaced(cast: Cast, seat: int, choice: Choice, earlier: Sequence[Any], key: Any) -> Piece:
    """The same, wherever its card may be."""
    kind, typed = _KINDS.get(type(choice.argument), "value"), printable(choice.typed(key))
    if kind == "card":
        return Piece(kind, typed, value_text((key[0] if isinstance(key, Nth) else key).to_dict()))
    if kind == "seat":
        return Piece(kind, typed, cast.names[key])
    if kind == "angle":
        return Piece(kind, typed, f"{typed}°")
    if kind == "value" and all(each in SUIT_NAMES for each in choice.domain):
        return Piece(kind, typed, f"{SUIT_SYMBOLS[key]} {SUIT_NAMES[key]}")
    if kind in ("value", "text"):
        return Piece(kind, typed, cast.said(typed) if kind == "value" and typed[1:] else typed)
    places = choice.places(rulebook(cast.game), seat, earlier)
    return Piece(kind, typed, typed, places[key - 1 if kind == "slot" else 0].key)


def attempt_of(view: View, cast: Cast, move: Move, refusal: str) -> Attempt:
    """A move with its pieces."""
    if places := _places_of_one_card(view, offer_of(move)):
        holding = [place for place in places if move.args[0] in view.zones[place.key]]
        return _with_card(move, move.args[0], holding[0].key if holding else "", refusal)
    pieces = tuple(piece_of(view, cast, *each) for each in _arguments(move))
    return Attempt(str(move), pieces, printable(refusal))


@lru_cache(maxsize=8_192)
def attempt_made(cast: Cast, seat: int, move: Move) -> Attempt:
    """A move that has been made, whose cards are no longer where they were chosen."""
    return Attempt(str(move), tuple(_unplaced(cast, seat, *each) for each in _arguments(move)))


def _arguments(move: Move) -> Iterator[tuple[Choice, Sequence[Any], Any]]:
    """For each piece: its choice, the arguments before it, and its key."""
    for at, (choice, key) in enumerate(zip(offer_of(move).choices, keys_of(move), strict=True)):
        for one in key if isinstance(choice, SetChoice) else [key]:
            yield choice, move.args[:at], one


def worded(label: str, pieces: Sequence[Piece]) -> str:
    """An action's label and its pieces as a hint gives them, such as `Place 4 on 1`."""
    named = [f"on {piece.label}" if piece.kind == "slot" else piece.label for piece in pieces]
    return " ".join([label, *named])


def _places_of_one_card(view: View, offer: Offer) -> Sequence[Place]:
    """Where the card is chosen, if an action takes just one and any copy of it will do."""
    choices = offer.choices
    if len(choices) != 1 or type(choices[0]) is not CardChoice or choices[0].is_numbered:
        return ()
    return choices[0].places(rulebook(view.game), view.seat or 0, ())


@lru_cache(maxsize=8_192)
def _with_card(move: str, card: Card, stack: str, refusal: str) -> Attempt:
    """The usual kind of attempt, of which a large hand has dozens at every move."""
    piece = Piece("card", printable(card.name), value_text(card.to_dict()), stack)
    return Attempt(str(move), (piece,), printable(refusal))


def attempts_of(
    view: View, cast: Cast, offer: Offer, moves: Sequence[Move], refusals: Sequence[str]
) -> Iterator[Attempt]:
    """Some moves of one action, with their pieces."""
    if places := _places_of_one_card(view, offer):
        cards, stack = [move.args[0] for move in moves], places[0].key
        if set(cards).issubset(view.zones[stack]):
            return map(_with_card, moves, cards, repeat(stack), refusals)
    return map(attempt_of, repeat(view), repeat(cast), moves, refusals)
