"""What the rules give away. Only rules that say `deduce` are asked.

They are asked on a table built from the seat's knowledge, so the answer cannot rest on a secret.
"""

from collections.abc import Callable, Sequence
from functools import partial

from tablekit.core.declare.cards import Card
from tablekit.core.hidden.knowledge import Knowledge
from tablekit.core.rulebook.moves import Move, Offer
from tablekit.core.rulebook.places import Place
from tablekit.core.seating import eye
from tablekit.core.state import events as ev
from tablekit.core.state.table import Table

_UNKNOWN = Card("?")


def from_move(known: Knowledge, seat: int, move: Move, phase: str) -> None:
    """Rule out each card that, had the seat held it, would have made its move illegal."""
    offer = known.book.stages[phase].askable.get(move.action)
    if not (offer and offer.bare is move._offer and _may_ask(known, offer, seat) and move.args[0]):
        return
    hand, allowed_of = _questioner(known, offer, seat, phase)
    if len(known.piles[hand.index]) < 2:
        return
    played, cards = move.args[0], known.book.cards
    others = known.possible(hand) - known.book.copies[played]
    known.rule_out(
        hand, [each for each in others if played not in allowed_of([played, cards[each]])]
    )


def from_turn(known: Knowledge, seat: int, phase: str) -> None:
    """A seat to act has a move. If only one card could give it one, it holds that card."""
    book = known.book
    offer, *other_offers = book.stages[phase].offers
    if other_offers or not _may_ask(known, offer, seat):
        return
    hand, allowed_of = _questioner(known, offer, seat, phase)
    if all(each >= 0 for each in known.piles[hand.index]):
        return
    faces = {book.faces[book.cards[each]] for each in known.possible(hand)}
    playable = [card for card in faces if allowed_of([card])]
    if len(playable) == 1:
        known.see(hand, playable, None)


def _may_ask(known: Knowledge, offer: Offer, seat: int) -> bool:
    """A rule tells of a hand only where the seat had just that one to choose from."""
    if not (offer.rules and any(rule.deduce for rule in offer.rules[0])):
        return False
    place, *others = offer.choices[0].places(known.book, seat, ())
    return not others and bool(place.seen & eye(seat))


def _questioner(
    known: Knowledge, offer: Offer, seat: int, phase: str
) -> tuple[Place, Callable[[Sequence[Card]], Sequence[Card]]]:
    """The seat's hand, and a function: holding just these cards, which could it play?"""
    book = known.book
    piles = [[book.cards[each] if each >= 0 else _UNKNOWN for each in pile] for pile in known.piles]
    table = Table(book, 0, piles)
    table.turn, table.phase, table.scores = seat, phase, tuple(known.scores)
    for address, value in known.counters.items():
        table.counters[address] = None if value is ev.SECRET else value
    (place,) = offer.choices[0].places(book, seat, ())
    hand = table._piles[place.index]
    size = len(hand)
    rules = [rule for rule in offer.rules[0] if rule.deduce]

    def allowed_of(cards: Sequence[Card]) -> Sequence[Card]:
        # The hand keeps its size, which is public, by repeating a card.
        list.__setitem__(hand, slice(None), [*cards, *[cards[0]] * (size - len(cards))])
        for rule in rules:
            test = partial(rule.test, table, seat)
            cards = test(cards) if rule.narrows else list(filter(test, cards))
        return cards

    return place, allowed_of
