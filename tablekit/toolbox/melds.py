"""Cards that go together: sets of a rank, runs, and sums."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, filterfalse, product
from operator import attrgetter

from tablekit import Card
from tablekit.core.declare.standard import RANKS, SUITS

Cards = tuple[Card, ...]
_RANK = attrgetter("rank")


def sets_in(cards: Iterable[Card], fewest: int = 1, most: int | None = None) -> list[Cards]:
    """Every way to choose from `fewest` to `most` cards of one rank."""
    by_rank: dict[int, list[Card]] = {}
    for card in cards:
        by_rank.setdefault(card.rank, []).append(card)
    sets: list[Cards] = []
    for alike in by_rank.values():
        if len(alike) >= fewest:
            for size in range(fewest, (most or len(alike)) + 1):
                sets += combinations(alike, size)
    return sets


def is_run(cards: Sequence[Card]) -> bool:
    """Whether the ranks follow one another, in any order and of any suits."""
    ranks = sorted(map(_RANK, cards))
    return bool(ranks) and ranks[-1] - ranks[0] + 1 == len(ranks) == len(set(ranks))


def sums_in(cards: Iterable[Card], total: int, value: Callable[[Card], int] = _RANK) -> list[Cards]:
    """Every choice of cards whose values add up to `total`."""
    begun: list[tuple[int, Cards]] = [(0, ())]
    worths = [(card, value(card)) for card in cards]
    most = total - sum([worth for _, worth in worths if worth < 0])
    for card, worth in worths:
        room = most - worth
        for held, some in begun[:]:
            if held <= room:
                begun.append((held + worth, (*some, card)))
    return [some for held, some in begun if held == total]


def is_meld(cards: Sequence[Card]) -> bool:
    """Whether three or more cards are of one rank, or run in a suit. All but two may be jokers."""
    real = [card for card in cards if card.suit != ""]
    ranks = {card.rank for card in real}
    if len(cards) < 3 or len(real) < 2:
        return False
    is_in_suit = len(ranks) == len(real) and all(card.suit == real[0].suit for card in real)
    return len(ranks) == 1 or (is_in_suit and max(ranks) - min(ranks) < len(cards) <= len(RANKS))


def melds_in(cards: Sequence[Card]) -> list[Cards]:
    """Every rummy meld: three or more of a rank, or a run of three or more in a suit."""
    melds = sets_in(cards, fewest=3)
    suits: dict[str, dict[int, Card]] = {}
    for card in cards:
        if card.suit in suits:
            suits[card.suit][card.rank] = card
        else:
            suits[card.suit] = {card.rank: card}
    if "" in suits:
        return _melds_with_jokers(cards)
    if sum(map(len, suits.values())) < len(cards):  # Of equal cards, one stands for all.
        cards = [*{(card.suit, card.rank): card for card in cards}.values()]
    for card in cards:
        held, rank = suits[card.suit], card.rank
        if rank + 1 in held:
            run: Cards = (card, held[rank + 1])
            while following := held.get(rank + len(run)):
                run += (following,)
                melds.append(run)
    return melds


def _melds_with_jokers(cards: Sequence[Card]) -> list[Cards]:
    real = [card for card in cards if card.suit != ""]
    jokers = sets_in(card for card in cards if card.suit == "")
    begun = sets_in(real, fewest=2)
    for suit in SUITS:
        held = [*{card.rank: card for card in real if card.suit == suit}.values()]
        begun += (some for size in range(2, len(held) + 1) for some in combinations(held, size))
    return [*melds_in(real), *filter(is_meld, (some + wild for some in begun for wild in jokers))]


def ways_to_meld(cards: Sequence[Card]) -> Iterator[tuple[tuple[Cards, ...], Cards]]:
    """Every choice of melds that share no card, each with the cards that it leaves over."""
    melds = melds_in(cards)
    if melds and len({(card.suit, card.rank) for card in cards}) < len(cards):
        melds = [each for meld in melds for each in _with_any_copies(meld, cards)]
    return _ways((), tuple(cards), melds)


def _with_any_copies(meld: Cards, cards: Sequence[Card]) -> Iterable[Cards]:
    """A run, with each choice among equal cards: the other may be wanted for another meld."""
    if meld[0].rank == meld[1].rank:
        return [meld]
    copies = ([c for c in cards if (c.suit, c.rank) == (m.suit, m.rank)] for m in meld)
    return product(*(each if m.suit else [m] for m, each in zip(meld, copies, strict=True)))


def _ways(
    laid: tuple[Cards, ...], left: Cards, melds: Sequence[Cards]
) -> Iterator[tuple[tuple[Cards, ...], Cards]]:
    yield laid, left
    for after, meld in enumerate(melds, start=1):
        apart = list(filter(set(meld).isdisjoint, melds[after:]))
        yield from _ways((*laid, meld), tuple(filterfalse(meld.__contains__, left)), apart)
