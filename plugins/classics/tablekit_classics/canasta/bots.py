"""Players of Canasta, who go by rules of thumb."""

from collections import Counter
from functools import partial

import tablekit as tk
from tablekit import Card, Move
from tablekit_classics.canasta.game import VALUES, count_of, is_wild

CANASTA = 7
LARGE_PILE = 4
"""A pile of so many cards is worth a wild card to take."""


class Sight:
    """What a seat sees: its hand, and the sizes of both sides' melds by rank."""

    def __init__(self, turn: tk.Turn, is_shrewd: bool) -> None:
        view, team = turn.view(turn.log_length), turn.game.seating.team(turn.seat)
        self.hand = [*filter(None, view["hand", turn.seat])]
        self.held = Counter(card.rank for card in self.hand)
        self.pile = Counter(card.rank for card in view["discard"] if card)
        self.slots = view.every("meld", team)
        self.ours, self.theirs = (_sizes(view, each) for each in (team, 1 - team))
        self.needs = view.counters["needs", team]
        made = sum(size >= CANASTA for size in self.ours.values())
        self.has_canasta = made >= turn.game.options.canastas
        self.is_shrewd, self.is_frozen = is_shrewd, view.counters["frozen"]
        self.next_hand = len(view["hand", (turn.seat + 1) % turn.game.seats])
        self.is_late = len(view["stock"]) < 8

    def gain(self, move: Move) -> float:
        """How good a meld is, where anything above 0 is worth making. Natural cards come first."""
        if move.action == "add":
            cards, size = move.args[:1], len(self.slots[move.args[1] - 1])
        else:
            cards = move.args[0]
            size = self.ours.get(max(card.rank for card in cards), 0)
        if not (wilds := sum(map(is_wild, cards))):
            return 100 + len(cards)
        if size < CANASTA <= size + len(cards):
            return 50 - wilds
        is_in_reach = 4 <= size < CANASTA <= size + sum(map(is_wild, self.hand))
        if self.is_shrewd and is_in_reach and not self.needs:
            return 10 + size
        is_closing = self.is_late or (self.has_canasta and len(self.hand) <= 5)
        return count_of(cards) / 100 / wilds**2 if self.needs or is_closing else 0

    def worth(self, card: Card) -> float:
        """Why to keep a card. A shrewd player also minds what the other side could take."""
        if is_wild(card) or card.rank == 3:
            return 100 if is_wild(card) else -100
        if not self.is_shrewd:
            return 10 * self.held[card.rank] + VALUES[card.rank] / 10
        loss = 8 * (self.pile.total() + 1) + 30 * (card.rank in self.theirs)
        return 10 * self.held[card.rank] + loss * self.chance_of_a_take(card.rank)

    def chance_of_a_take(self, rank: int) -> float:
        """Roughly how likely the next player is to take a discard: for a meld, or with a pair."""
        if rank in self.theirs and not self.is_frozen:
            return 1
        melded = sum(min(side.get(rank, 0), 5) for side in (self.ours, self.theirs))
        unseen = 8 - self.held[rank] - self.pile[rank] - melded
        return max(0, unseen - 1) ** 2 / 110 * min(1, self.next_hand / 11)


def _sizes(view: tk.View, team: int) -> dict[int, int]:
    melds = filter(None, view.every("meld", team))
    return {max(card.rank for card in meld if card): len(meld) for meld in melds}


def play(turn: tk.Turn, *, is_greedy: bool, is_shrewd: bool) -> str:
    """Takes the pile if it is greedy, melds what it can, and keeps wild cards for canastas."""
    sight = Sight(turn, is_shrewd)
    takes, melds, discards = (
        [move for move in turn.moves if move.action in actions]
        for actions in (["take"], ["meld", "add"], ["discard"])
    )
    if "say yes" in turn.moves:
        return "say yes" if count_of(sight.hand) < 100 else "say no"
    if takes:
        take = min(takes, key=lambda move: (sum(map(is_wild, move.args[0])), -len(move.args[0])))
        is_cheap = sight.pile.total() >= LARGE_PILE or not any(map(is_wild, take.args[0]))
        if (is_greedy and is_cheap) or "draw" not in turn.moves:
            return take
    if melds and (sight.gain(best := max(melds, key=sight.gain)) > 0 or not discards):
        return best
    return min(discards, key=lambda move: sight.worth(move.args[0]), default="draw")


@tk.hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(
        own={
            "easy": partial(play, is_greedy=False, is_shrewd=False),
            "normal": partial(play, is_greedy=True, is_shrewd=False),
            "hard": partial(play, is_greedy=True, is_shrewd=True),
        }
    )
