"""A hand is sorted into its melds, and a prompt says what the deadwood comes to."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import tablekit as tk
from tablekit import Card
from tablekit_classics.gin_rummy.melding import Showing, best_showing, knocking_cards

_shown = lru_cache(maxsize=64)(best_showing)


@tk.hookimpl
def tablekit_looks() -> tk.Looks:
    piles = {"stock": tk.ZoneLook(tap="draw"), "discard": tk.ZoneLook(tap="take")}
    held = {"hand": tk.ZoneLook(mark=_meld_of, room=11), "melds": tk.ZoneLook(room=0)}
    return tk.Looks(zones=piles | held)


def melds_first(card: Card, view: tk.View) -> tuple[int, int]:
    """Where a card goes in the viewer's hand: meld by meld, and then the deadwood by rank."""
    melds = _own(view).melds
    return next((at for at, meld in enumerate(melds) if card in meld), len(melds)), card.rank


def ask_to_draw(view: tk.View) -> str:
    """The prompt at the start of a turn."""
    return f"Draw a card, or take the discard. Your deadwood is {_own(view).total}."


def ask_to_discard(view: tk.View) -> str:
    """The prompt at the end of a turn."""
    knocks = knocking_cards(_hand(view), view.counters["limit"])
    may_knock = any(card.name != view.counters["taken"] for card in knocks)
    return "Knock, or discard and play on." if may_knock else "Discard a card."


def laid_down(showing: Showing) -> Iterator[tk.Row]:
    """A hand after a knock: its melds, what it lays off, and its deadwood."""
    for meld in showing.melds:
        yield tk.Row(meld, f"a {_kind(meld)}")
    if showing.laid_off:
        yield tk.Row(showing.laid_off, "laid off")
    if cards := showing.deadwood:
        yield tk.Row(cards, "deadwood", marked=cards)


def _kind(meld: Sequence[Card]) -> str:
    return "run" if tk.is_run(meld) else "set"


def _meld_of(card: Card, view: tk.View) -> str:
    return next((_kind(meld) for meld in _own(view).melds if card in meld), "")


def _hand(view: tk.View) -> tuple[Card, ...]:
    return () if view.seat is None else tuple(filter(None, view["hand", view.seat]))


def _own(view: tk.View) -> Showing:
    return _shown(_hand(view))
