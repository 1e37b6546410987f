"""What the rules give away. Only rules that say `deduce` are asked.

They are asked on a table built from the seat's knowledge, so the answer cannot rest on a secret.
"""

from collections.abc import Callable, Sequence
from functools import partial

from tablekit.core.declare.cards import Card
from tablekit.core.declare.zones import TURN
from tablekit.core.hidden.knowledge import Knowledge
from tablekit.core.rulebook.moves import Move, Offer
from tablekit.core.rulebook.places import Place
from tablekit.core.seating import eye
from tablekit.core.state import events as ev
from tablekit.core.state.table import Table

_UNKNOWN = Card("?")


def from_move(
    known: Knowledge, seat: int, move: Move, phase: str, then: Sequence[ev.Event]
) -> None:
    """Rule out each card that, had the seat held it, would have made its move illegal.

    `then` is the entry that follows the move's, if there is one.
    """
    offer = known.book.stages[phase].askable.get(move.action)
    if not (offer and offer.bare is move._offer and move.args and move.args[0]):
        return
    origin = then[0][2] if then and then[0][0] == ev.MOVED else None
    hand = _telling_hand(known, offer, seat, origin)
    if not hand or len(known.piles[hand.index]) < 2:
        return
    allowed_of = _questioner(known, offer, hand, seat, phase)
    played, cards = move.args[0], known.book.cards
    others = known.possible(hand) - known.book.copies[played]
    known.rule_out(hand, [n for n in others if played not in allowed_of([played, cards[n]])])


def from_turn(known: Knowledge, seat: int, phase: str) -> None:
    """A seat to act has a move. If only one card could give it one, it holds that card."""
    book = known.book
    offer, *other_offers = book.stages[phase].offers
    if other_offers or not (hand := _telling_hand(known, offer, seat)):
        return
    if all(each >= 0 for each in known.piles[hand.index]):
        return
    allowed_of = _questioner(known, offer, hand, seat, phase)
    faces = {book.faces[book.cards[each]] for each in known.possible(hand)}
    playable = [card for card in faces if allowed_of([card])]
    if len(playable) == 1:
        known.see(hand, playable, None)


def _telling_hand(
    known: Knowledge, offer: Offer, seat: int, origin: Place | None = None
) -> Place | None:
    """The hand that the rules tell of: one that was all that the seat had to choose from."""
    if not (offer.rules and any(rule.deduce for rule in offer.rules[0])):
        return None
    places = offer.choices[0].places(known.book, seat, ())
    if getattr(offer.choices[0].argument, "of", None) is TURN:
        places = [each for each in places if each is origin and not each.slot]
    return places[0] if len(places) == 1 and places[0].seen & eye(seat) else None


def _questioner(
    known: Knowledge, offer: Offer, place: Place, seat: int, phase: str
) -> Callable[[list[Card]], Sequence[Card]]:
    """A function: holding just these cards in a place, which could the seat play?"""
    book = known.book
    piles = [[book.cards[each] if each >= 0 else _UNKNOWN for each in pile] for pile in known.piles]
    table = Table(book, 0, piles)
    table.turn, table.phase, table.scores = seat, phase, tuple(known.scores)
    for address, value in known.counters.items():
        table.counters._values[address] = None if value is ev.SECRET else value
    hand = table._piles[place.index]
    size = len(hand)
    rules = [(partial(r.test, table, seat), r.narrows) for r in offer.rules[0] if r.deduce]

    def allowed_of(cards: list[Card]) -> Sequence[Card]:
        # The hand keeps its size, which is public, by repeating a card.
        list.__init__(hand, cards + cards[:1] * (size - len(cards)))
        for test, narrows in rules:
            cards = test(cards) if narrows else [*filter(test, cards)]
        return cards

    return allowed_of
