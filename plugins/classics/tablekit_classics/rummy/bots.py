"""Three players of Rummy. They differ in what they keep, and in when they lay it down."""

from collections.abc import Callable, Sequence
from itertools import chain, combinations

import tablekit as tk
from tablekit import Card

Cards = Sequence[Card]
DECK = tk.low_ace_deck()


def _hand(view: tk.View) -> list[Card]:
    return [*filter(None, view["hand", view.seat])]


def _melds(view: tk.View) -> list[Cards]:
    return [[*filter(None, meld)] for meld in view.every("meld") if meld]


def _fits(card: Card, melds: Sequence[Cards]) -> bool:
    return any(tk.is_meld([*meld, card]) for meld in melds)


def _best_melds(hand: Cards) -> Sequence[Cards]:
    return min(tk.ways_to_meld(hand), key=lambda way: (len(way[1]), len(way[0])))[0]


def _loose(hand: Cards) -> int:
    return len(hand) - sum(map(len, _best_melds(hand)))


def _outs(pair: Cards, unseen: Cards) -> int:
    """How many of some cards would make a meld of two others."""
    one, other = pair
    is_near = one.rank == other.rank or (one.suit == other.suit and abs(one.rank - other.rank) < 3)
    return sum(tk.is_meld([one, other, card]) for card in unseen) if is_near else 0


def _least_useful(spare: Cards, hand: Cards, gone: Cards) -> Card:
    """The card without which the most draws would make a meld. Of equals, the dearest."""
    names = {card.name for card in chain(hand, gone)}
    unseen = [card for card in DECK if card.name not in names]
    outs = {pair: _outs(pair, unseen) for pair in combinations(hand, 2)}

    def worth(card: Card) -> tuple[bool, int, int]:
        return not card.suit, sum(outs[pair] for pair in outs if card in pair), -card.rank

    return min(spare, key=worth)


def _discards(turn: tk.Turn) -> list[Card]:
    return [move.args[0] for move in turn.moves if move.action == "discard"]


def _play(turn: tk.Turn, spare: Callable[[tk.View], Card]) -> str:
    view = turn.view(turn.log_length)
    hand = _hand(view)
    if view.phase == "draw":
        (top,) = filter(None, view["discard"][-1:])
        is_wanted = _fits(top, _melds(view)) or _loose([*hand, top]) <= _loose(hand)
        return "take" if is_wanted or not top.suit else "draw"
    melds = _best_melds(hand)
    for move in turn.moves:
        if move.action == "meld" and any(set(move.args[0]) == set(meld) for meld in melds):
            return move
    return next((move for move in turn.moves if move.action == "add"), f"discard {spare(view)}")


def careless(turn: tk.Turn) -> str:
    """Discards any card."""
    return _play(turn, lambda view: turn.rng.choice(_discards(turn)))


def steady(turn: tk.Turn) -> str:
    """Keeps the cards that are nearest to a meld."""
    return _play(turn, lambda view: _least_useful(_discards(turn), _hand(view), ()))


def watchful(turn: tk.Turn) -> str:
    """Also waits for no card that has gone, and lays nothing down until it can go out.

    That doubles its score, and gives the others nothing to add to.
    """
    view = turn.view(turn.log_length)
    hand, table = _hand(view), _melds(view)
    gone = [*chain(hand, *table, filter(None, view["discard"]))]
    melded = [*chain(*_best_melds(hand))]
    loose = [card for card in hand if card not in melded and not _fits(card, table)]
    spare = [card for card in _discards(turn) if card in loose and card.suit]
    may_wait = not (view.counters["refilled"] or turn.game.options.one_meld)
    if may_wait and spare and len(loose) > 1:
        return f"discard {_least_useful(spare, loose, gone)}"
    return _play(turn, lambda view: _least_useful(_discards(turn), hand, gone))


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(own={"easy": careless, "normal": steady, "hard": watchful})
