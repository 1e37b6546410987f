"""Each of you builds three terraces, with each card higher than the last, or else discards.

The house wins against everyone who has not laid eight cards after twelve turns each.
"""

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, CardIn, action, hookimpl, rule

TURNS, TARGET = 12, 8


@hookimpl
def tablekit_game():
    return tk.About("terraces", seats=(1, 2), default_seats=2, against_house=True, rules=__doc__)


@hookimpl
def tablekit_decks():
    return [tk.Deck([card for card in tk.standard_deck() if card.rank < 9], "stock")]


@hookimpl
def tablekit_zones():
    return [
        tk.Zone("stock", bottom_shows=True, refill_from="discard", refill_leaves=1),
        tk.Zone("discard", seen_by=EVERYONE, top_only=3),
        tk.Zone("hand", per=SEAT, seen_by=OWNER, sort=("rank", "suit")),
        tk.Zone("terrace", per=SEAT, slots=3, seen_by=EVERYONE),
        tk.Counter("turns"),
    ]


def deal(table):
    table.shuffle(table["stock"])
    table.deal(table["stock"], table.every("hand"), 3)


@action(card=CardIn("hand"), terrace=tk.SlotOf("terrace"), says="{seat} built {card} on {terrace}")
def build(table, seat, card, terrace):
    """Lay a card on one of your terraces."""
    table.move(card, table["terrace", seat, terrace])
    table.score(seat, 1)


@rule(build, "it must be higher than the card below it")
def rises(table, seat, card, terrace):
    top = table["terrace", seat, terrace].top
    return top is None or card.rank > top.rank


@action(card=CardIn("hand"), says="{seat} discarded {card}")
def discard(table, seat, card):
    """Discard a card."""
    table.move(card, table["discard"])


def end_turn(table):
    table.draw(table["stock"], table["hand", table.turn])
    table.counters["turns"] += 1
    table.pass_turn()


@hookimpl
def tablekit_phases():
    play = tk.Phase("play", [build, discard], until=lambda table, seat: not table["hand", seat])
    return [tk.Step(deal), play, tk.Step(end_turn, then="play")]


def outcome(table):
    if table.counters["turns"] < TURNS * len(table.seats):
        return None
    return tk.Result([seat for seat in table.seats if table.scores[seat] >= TARGET])


@hookimpl
def tablekit_win_condition():
    return outcome
