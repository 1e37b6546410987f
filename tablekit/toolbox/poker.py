"""Which poker hand beats which."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tablekit import Card
from tablekit.core.declare.standard import RANKS
from tablekit.toolbox.ranks import rank_name

_HIGH_CARD, _PAIR, _TWO_PAIR, _THREE, _STRAIGHT, _FLUSH, _FULL_HOUSE, _FOUR, _BOTH = range(9)
_ACE = 14
_NAMES = (
    "{one} high",
    "a pair of {many}",
    "two pair, {many} and {others}",
    "three {many}",
    "a straight to the {one}",
    "a flush, {one} high",
    "a full house, {many} over {others}",
    "four {many}",
    "a straight flush to the {one}",
)


class PokerHand(NamedTuple):
    """The best five cards. The greater hand wins, and `str` names it: `a pair of kings`."""

    category: int
    """From 0, a high card, to 8, a straight flush."""
    ranks: tuple[int, ...]
    """The cards' ranks, in the order in which they break a tie."""

    @property
    def spelt(self) -> str:
        """The ranks as on the cards, such as `K K A 9 4`."""
        return " ".join(RANKS[rank - 2] for rank in self.ranks)

    def among(self, cards: Iterable[Card]) -> list[Card]:
        """The cards that make it, of those from which it was made."""
        left = list(cards)
        if self.category in (_FLUSH, _BOTH):
            suits = [card.suit for card in left]
            left = [card for card in left if suits.count(card.suit) >= 5]
        made: list[Card] = []
        for rank in self.ranks:
            made.append(next(card for card in left if card.rank == rank and card not in made))
        return made

    def __str__(self) -> str:
        if self.category == _BOTH and self.ranks[0] == _ACE:
            return "a royal flush"
        one = rank_name(self.ranks[0])
        plurals = [rank_name(rank, plural=True) for rank in dict.fromkeys(self.ranks)][:2]
        return _NAMES[self.category].format(one=one, many=plurals[0], others=plurals[-1])


def poker_hand(cards: Iterable[Card]) -> PokerHand:
    """The best hand that can be made from one to seven standard cards."""
    suits: dict[str, list[int]] = {}
    ranks = []
    for card in cards:
        rank = _ACE if card.rank == 1 else card.rank
        suits.setdefault(card.suit, []).append(rank)
        ranks.append(rank)
    if not 1 <= len(ranks) <= 7:
        raise ValueError(f"a poker hand is made from one to seven cards, not {len(ranks)}")
    ranks.sort(reverse=True)
    if len(flush := max(suits.values(), key=len)) < 5:
        return _by_rank(ranks)
    flush.sort(reverse=True)
    if run := _straight(flush):
        return PokerHand(_BOTH, run)
    # From two packs, a flush may hold a full house too.
    return max(PokerHand(_FLUSH, tuple(flush[:5])), _by_rank(ranks))


def _by_rank(ranks: list[int]) -> PokerHand:
    # Seven cards that hold a straight cannot hold a full house or four of a kind.
    if run := _straight(ranks):
        return PokerHand(_STRAIGHT, run)
    grouped = sorted(ranks, key=ranks.count, reverse=True)
    most = ranks.count(grouped[0])
    has_second = len(grouped) > most + 1 and grouped[most] == grouped[most + 1]
    category, used = {
        1: (_HIGH_CARD, 0),
        2: (_TWO_PAIR, 4) if has_second else (_PAIR, 2),
        3: (_FULL_HOUSE, 5) if has_second else (_THREE, 3),
        4: (_FOUR, 4),
    }[min(most, 4)]
    kickers = sorted(grouped[used:], reverse=True)
    return PokerHand(category, (*grouped[:used], *kickers)[:5])


def _straight(falling: Sequence[int]) -> tuple[int, ...]:
    """The highest five ranks in a row, if there are any. An ace may also come below the two."""
    ranks = list(dict.fromkeys(falling))
    for at in range(len(ranks) - 4):
        if ranks[at] - ranks[at + 4] == 4:
            return tuple(ranks[at : at + 5])
    return (5, 4, 3, 2, _ACE) if ranks[0] == _ACE and ranks[-4:] == [5, 4, 3, 2] else ()
