"""Two things that every player knows. The search, which makes the other choices, would gamble."""

import tablekit as tk
from tablekit_classics.euchre.game import strength, suit_of


def too_weak(turn: tk.Turn) -> str | None:
    """Do not order with fewer than two trumps, counting the upcard if it goes to this side."""
    view = turn.view(turn.log_length)
    (upcard,) = filter(None, view["upcard"])
    held = sum(suit_of(c, upcard.suit) == upcard.suit for c in view["hand", turn.seat] if c)
    return "pass" if held + (view.counters["dealer"] % 2 == turn.seat % 2) < 2 else None


def claim(turn: tk.Turn) -> str | None:
    """With only trumps, and more top ones than the others could have trumps, play from the top."""
    view = turn.view(turn.log_length)
    trumps, hand = view.counters["trumps"], [*filter(None, view["hand", turn.seat])]
    pack = [card for card in tk.standard_deck() if card.rank >= 9]
    ranking = [card for card in pack if suit_of(card, trumps) == trumps]
    ranking.sort(key=lambda card: strength(card, trumps, trumps), reverse=True)
    names, held = [card.name for card in ranking], {card.name for card in hand}
    is_sure = held <= set(names) and held >= set(names[: len(names) - len(held) + 1])
    return f"play {names[0]}" if is_sure else None


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(phases={"order": too_weak, "play": claim})
