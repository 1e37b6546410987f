"""How well a seat stands at Durak, and a habit that saves its trumps."""

from math import fsum, tanh

import tablekit as tk
from tablekit import Table


def standing(table: Table, seat: int) -> float:
    """How much better the seat's cards are than those of the worst placed of the others."""
    if seat not in table.playing:
        return 0.95
    if len(table.playing) == 1:
        return -0.95
    worst = min(strength(table, other) for other in table.playing if other != seat)
    return 0.9 * tanh((strength(table, seat) - worst) / 6)


def strength(table: Table, seat: int) -> float:
    """High cards and trumps are worth keeping while there is a stock, and then any card costs."""
    cards, trumps = list(table["hand", seat]), table.counters["trumps"]
    if seat == table.counters["defender"] and table.counters["taking"]:
        cards += [*table["attack"], *table["beaten"]]
    quality = fsum((card.rank - 12 + 9 * (card.suit == trumps)) / 8 for card in cards)
    to_shed = max(len(cards), min(6, len(cards) + len(table["stock"]) // 2))
    return quality - 0.7 * to_shed + (0 if seat == table.counters["defender"] else 0.5)


def thrifty(turn: tk.Turn) -> tk.Move | None:
    """While there is a stock, beat a lone low card with the one low card that is no trump."""
    view = turn.view(turn.log_length)
    beats = [move for move in turn.moves if move.action == "beat"]
    plain = [move for move in beats if move.args[0].suit != view.counters["trumps"]]
    has_choices = len(plain) != 1 or any(move.action == "transfer" for move in turn.moves)
    is_lone = len(view["attack"]) == 1 and not view["beaten"]
    is_cheap = not has_choices and plain[0].args[0].rank <= 10
    return plain[0] if is_cheap and is_lone and view["stock"] else None


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(score=standing, phases={"defend": thrifty})
