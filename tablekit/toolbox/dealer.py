"""The deal, which moves on by one seat for each hand."""

from tablekit import SEAT, Counter, Table


def dealer_counters() -> list[Counter]:
    """The counters that `next_dealer` keeps: `hand`, which counts from 1, and `dealer`."""
    return [Counter("hand", label="hand number"), Counter("dealer", None, holds=SEAT)]


def next_dealer(table: Table) -> int:
    """Begin a hand: move the deal on, give the turn to the dealer's left, and say who deals.

    The last seat deals first, so that seat 0 opens the match.
    """
    counters = table.counters
    played = counters["hand"]
    dealer = table.after(counters["dealer"]) if played else table.playing[-1]
    counters["hand"], counters["dealer"] = played + 1, dealer
    table.announce("{seat} dealt hand {number}", seat=dealer, number=played + 1)
    table.turn = table.after(dealer)
    return dealer
