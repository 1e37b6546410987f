"""Single moves that a table can gather and confirm together, such as three cards to pass."""

from collections.abc import Sequence

from tablekit import Match
from tablekit.core.internal import CardChoice, Judge, sealed_round

_MOST = 13


def batch_of(match: Match, seat: int, judges: Sequence[Judge], known: int = 0) -> int:
    """How many more cards a seat must choose in secret, where that is all that it can do; else 0.

    Unless it is `known`, it is found by trying in a sample, beginning with each card in turn.
    """
    if len(judges) != 1 or sealed_round(match) is None:
        return 0
    offer = judges[0].offer
    if not offer.action.again or [type(choice) for choice in offer.choices] != [CardChoice]:
        return 0
    if known:
        return known
    sample = match.sample(seat, seed=0)
    starts = range(len(match.legal_moves(seat)))
    counts = (_moves_to_finish(sample.copy(), seat, start) for start in starts)
    first = next(counts, 0)
    return first if first and all(count == first for count in counts) else 0


def _moves_to_finish(match: Match, seat: int, start: int) -> int:
    """0 if a move shows the seat something, or brings it a choice that it did not have."""
    together, at_first = sealed_round(match), set(match.legal_moves(seat))
    for count in range(1, _MOST + 1):
        legal = match.legal_moves(seat)
        if not legal or not at_first.issuperset(legal):
            return 0
        match.play(seat, legal[start % len(legal)])
        if sealed_round(match) != together or seat not in match.to_act:
            return count
        if not match.open_moves(seat):
            return 0
    return 0
