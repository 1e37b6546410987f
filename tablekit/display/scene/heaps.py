"""A zone of tokens, as a count of each kind."""

from collections import Counter
from functools import lru_cache

from tablekit import Card, Game, View
from tablekit.core.internal import Place, rulebook
from tablekit.core.seating import eye
from tablekit.display.designs import designs_of


def heaps_in(view: View, place: Place) -> Counter[Card | None]:
    """How many there are of each kind, with None for those that cannot be seen."""
    usual = _usual_kinds(view.game, place) if place.seen & eye(view.seat) else ()
    heaps = Counter[Card | None](dict.fromkeys(usual, 0))
    cards = sorted(filter(None, view.zones[place.key]), key=rulebook(view.game).order)
    heaps.update(_kind(view.game, place, card) for card in cards)
    heaps.update([None] * (len(view.zones[place.key]) - len(cards)))
    return heaps


def _kind(game: Game, place: Place, card: Card) -> Card:
    """A card, or the token that it counts as."""
    named = card.traits.get(trait) if isinstance(trait := place.zone.tokens, str) else None
    return designs_of(game).tokens.get(str(named), card)


@lru_cache(maxsize=1_024)
def _usual_kinds(game: Game, place: Place) -> list[Card]:
    """Those that have a place even while there are none, so that the rest stay where they are."""
    book, tokens = rulebook(game), designs_of(game).tokens.values()
    if isinstance(place.zone.tokens, str):
        return [token for token in tokens if (place.zone.tokens, token.name) in book.having]
    banks = {each.zone.name for each in book.places if each.zone.tokens and book.start[each.index]}
    own = {book.faces[card] for card in book.start[place.index]}
    return [token for token in tokens if token in own or len(banks) == 1]
