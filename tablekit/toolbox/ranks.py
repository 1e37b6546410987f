"""Ranks: a deck in which aces are low, what they count as, and how people say them."""

from tablekit import Card, standard_deck

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_WORDS = ("ace", *_NUMBERS, "jack", "queen", "king")


def low_ace_deck(jokers: int = 0) -> list[Card]:
    """The 52 standard cards, with ranks from 1 for an ace to 13 for a king, and any jokers."""
    cards = [c.with_traits(rank=1) if c.rank == 14 else c for c in standard_deck(jokers)]
    return sorted(cards, key=lambda card: (not card.suit, card.suit, card.rank))


def pip_value(card: Card) -> int:
    """What a card counts as in a sum: an ace is 1, and a picture card 10."""
    return card.rank if card.rank <= 10 else 1 if card.rank == 14 else 10


def rank_name(rank: int, plural: bool = False) -> str:
    """A rank in words, such as `queen` or `sixes`. An ace is 1 or 14."""
    word = _WORDS[(rank - 1) % len(_WORDS)] if rank else "joker"
    return word if not plural else f"{word}es" if word == "six" else f"{word}s"
