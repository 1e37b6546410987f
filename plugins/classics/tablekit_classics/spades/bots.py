"""Manners at a trick, which the trained bot has not learnt. It makes all the other choices."""

import tablekit as tk


def courteous(turn: tk.Turn) -> str | None:
    """Cover a partner's nil, leave a rival's to win, and do not trump a partner's trick."""
    view, seat = turn.view(turn.log_length), turn.seat
    trick, partner = [*filter(None, view["trick"])], (seat + 2) % 4
    cards = [move.args[0] for move in turn.moves if move.action == "play"]
    cards.sort(key=lambda card: (card.suit == "S", card.rank))
    winning = [card for card in cards if tk.trick_winner([*trick, card], trumps="S") == len(trick)]
    losing = [card for card in cards if card not in winning]
    ahead = (seat - len(trick) + tk.trick_winner(trick, trumps="S")) % 4
    nils = [s for s in range(4) if view.counters["nil", s] and not view.counters["tricks", s]]
    if seat in nils or not (winning and losing):
        return None
    if ahead in nils:
        return f"play {winning[0] if ahead == partner else losing[-1]}"
    is_safe = len(trick) == 3 and ahead == partner and not view.counters["nil", partner]
    would_ruff = winning[0].suit != trick[0].suit
    return f"play {losing[0]}" if is_safe and would_ruff else None


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(phases={"follow": courteous})
