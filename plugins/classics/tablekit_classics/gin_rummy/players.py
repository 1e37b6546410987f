"""Three players of Gin Rummy. They count each loose card by how likely it is to stay loose."""

from collections.abc import Collection, Sequence

import tablekit as tk
from tablekit import Card
from tablekit_classics.gin_rummy.melding import best_showing

_THREES = [
    [card.name for card in meld] for meld in tk.melds_in(tk.low_ace_deck()) if len(meld) == 3
]
PAIRS = {
    card.name: [frozenset(meld) - {card.name} for meld in _THREES if card.name in meld]
    for card in tk.low_ace_deck()
}
"""For each card, the pairs with which it makes a meld, all by name."""

COMES_IN_TIME = 0.12
"""The chance that a card which is waited for is drawn before the hand ends."""
LOOSE, FEEDING, A_DRAW = 6, 3, 5
"""In points: a loose card, beyond its pips; melding for the rival; a draw from the stock."""
WAITING = range(5, 26)
"""The sizes of the stock at which `hard` may wait for gin."""


class Odds:
    """Where the cards may be. A player who does not count them thinks that any could come."""

    def __init__(self, view: tk.View, hand: Collection[Card], *, counts: bool) -> None:
        self.in_stock = dict.fromkeys(PAIRS, 0.7)
        self.with_rival: dict[str, float] = {}
        if not counts:
            return
        taken, thrown = _rivals_cards(view)
        seen = taken | {card.name for card in (*hand, *view["discard"]) if card}
        unseen = [name for name in PAIRS if name not in seen]
        # Each of its discards halves the odds that it holds a card which goes with that one.
        odds = {name: 0.5 ** len(thrown & set().union(*PAIRS[name])) for name in unseen}
        scale = (10 - len(taken)) / sum(odds.values())
        self.with_rival = {name: min(0.9, each * scale) for name, each in odds.items()}
        self.with_rival |= dict.fromkeys(taken, 1)
        self.in_stock = {name: 1 - held for name, held in self.with_rival.items()}

    def cost(self, loose: Collection[Card]) -> float:
        """The deadwood to be expected of some cards that are in no meld."""
        total, held = 0.0, {card.name for card in loose}
        for card in loose:
            outs = set().union(*(pair - held for pair in PAIRS[card.name] if pair & held))
            chances = sum(self.in_stock.get(out, 0) for out in sorted(outs))
            total += (tk.pip_value(card) + LOOSE) * (1 - COMES_IN_TIME) ** chances
        return total

    def danger(self, card: Card) -> float:
        """About how many melds the rival could make with a card."""
        held = self.with_rival
        return sum(held.get(one, 0) * held.get(other, 0) for one, other in PAIRS[card.name])

    def costs_without(self, hand: Sequence[Card]) -> dict[Card, float]:
        """For each card, what the rest would cost at best."""
        costs = dict.fromkeys(hand, float("inf"))
        for _, loose in tk.ways_to_meld(hand):
            for card in loose:
                costs[card] = min(costs[card], self.cost([c for c in loose if c != card]))
        return costs


def _rivals_cards(view: tk.View) -> tuple[set[str], set[str]]:
    """The discards that the rival has taken and still holds, and the cards that it has thrown."""
    taken, thrown = set[str](), set[str]()
    for entry in view.log:
        if entry["kind"] == "shuffle":
            taken, thrown = set(), set()
        elif entry["kind"] == "move" and f"hand:{view.seat}" not in (entry["from"], entry["to"]):
            cards = {card["name"] for card in entry["cards"] if card}
            if entry["from"] == "discard" and entry["to"].startswith("hand"):
                taken |= cards
            elif entry["to"] == "discard" and entry["from"].startswith("hand"):
                taken, thrown = taken - cards, thrown | cards
    return taken, thrown


def _is_worth_taking(top: Card, hand: Sequence[Card], odds: Odds, level: str) -> bool:
    """A card is taken if it melds. `hard` also takes one that gains more than a draw would."""
    before = min(odds.cost(loose) for _, loose in tk.ways_to_meld(hand))
    costs = odds.costs_without([*hand, top])
    spare = min(hand, key=costs.__getitem__)
    melds = top not in best_showing([card for card in (*hand, top) if card != spare]).deadwood
    return before > costs[spare] if melds else level == "hard" and before - costs[spare] > A_DRAW


def _waits(view: tk.View, seat: int, loose: Sequence[Card]) -> bool:
    """Once the rival's hand has taken shape, gin or an undercut pays far more than a knock."""
    is_nearly_won = view.scores[seat] + 10 >= view.game.options.target
    return 0 < len(loose) <= 3 and len(view["stock"]) in WAITING and not is_nearly_won


def play(turn: tk.Turn, level: str) -> str:
    """`easy` throws any loose card. `hard` counts the cards, and may wait for gin."""
    view = turn.view(max(0, turn.log_length - 300) if level == "hard" else turn.log_length)
    hand = [*filter(None, view["hand", turn.seat])]
    odds = Odds(view, hand, counts=level == "hard")
    if view.phase != "discard":
        (top,) = filter(None, view["discard"][-1:])
        is_wanted = len(view["stock"]) <= 2 or _is_worth_taking(top, hand, odds, level)
        refusal = "draw" if view.phase == "draw" else "pass"
        return "take" if is_wanted and "take" in turn.moves else refusal

    discards, knocks = (
        [m.args[0] for m in turn.moves if m.action == a] for a in ("discard", "knock")
    )
    if knocks:
        showings = {card: best_showing([c for c in hand if c != card]) for card in knocks}
        best = min(knocks, key=lambda card: showings[card].total)
        if not (level == "hard" and discards and _waits(view, turn.seat, showings[best].deadwood)):
            return f"knock {best}"
    if level == "easy":
        loose = best_showing(hand).deadwood
        return f"discard {turn.rng.choice([c for c in discards if c in loose] or discards)}"
    costs = odds.costs_without(hand)
    return f"discard {min(discards, key=lambda card: costs[card] + FEEDING * odds.danger(card))}"
