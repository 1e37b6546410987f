"""Call an ace. Whoever holds it is your secret partner, and together you need most tricks."""

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, action, hookimpl, rule

TRICKS = 5


def side_of(table, seat):
    if not (suit := table.counters["called"]):
        return None
    caller, partner = table.counters["caller"], table.counters["partner"]
    if seat == caller or partner is not None:
        return "callers" if seat in (caller, partner) else "defenders"
    holds_it = any(card.name == f"A{suit}" for card in table["hand", seat])
    return "callers" if holds_it else "defenders"


@hookimpl
def tablekit_game():
    return tk.About("partners", seats=4, sides=side_of, secret_sides=True, rules=__doc__)


@hookimpl
def tablekit_decks():
    return [tk.Deck([card for card in tk.standard_deck() if card.rank > 14 - TRICKS], "deck")]


@hookimpl
def tablekit_zones():
    return [
        tk.Zone("deck", shown=False),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Zone("trick", seen_by=EVERYONE, by_turn=True),
        tk.Zone("played", seen_by=EVERYONE, shown=False),
        tk.Counter("called", None),
        tk.Counter("caller", 0, holds=SEAT),
        tk.Counter("partner", None, holds=SEAT),
        tk.Counter("tricks", per=SEAT),
    ]


def deal(table):
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"))


@action(suit=tk.OneOf("CDHS"), says="{seat} called the ace of {suit}")
def call(table, seat, suit):
    """Call an ace. If you hold it yourself, you play alone."""
    table.counters["called"] = suit


@action(card=tk.CardIn("hand"), says="{seat} played {card}")
def play(table, seat, card):
    """Play a card."""
    table.move(card, table["trick"])
    if card.name == f"A{table.counters['called']}":
        table.counters["partner"] = seat
    table.pass_turn()
    if len(table["trick"]) == len(table.seats):
        winner = table.after(table.turn, tk.trick_winner(table["trick"]))
        table.pause()
        table.move(table["trick"], table["played"])
        table.counters["tricks", winner] += 1
        table.turn = winner


@rule(play, "you must follow suit", narrows=True, deduce=True)
def follow_suit(table, seat, cards):
    return tk.following(cards, table["trick"])


@hookimpl
def tablekit_phases():
    return [tk.Step(deal), tk.Phase("call", [call]), tk.Phase("play", [play], then="play")]


def outcome(table):
    if sum(table.counters.every("tricks")) < TRICKS:
        return None
    tricks = sum(table.counters["tricks", seat] for seat in table.side("callers"))
    return tk.Result(table.side("callers" if tricks > TRICKS / 2 else "defenders"))


@hookimpl
def tablekit_win_condition():
    return outcome
