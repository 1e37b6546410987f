"""You see every hand but your own. Give hints, and together lay the numbers 1 to 4 in order."""

import tablekit as tk
from tablekit import EVERYONE, OTHERS, SEAT, Card, action, hookimpl, rule

NUMBERS, HINTS, MISSES = (1, 2, 3, 4), 5, 3


@hookimpl
def tablekit_game():
    return tk.About("lanterns", seats=(2, 3), cooperative=True, rules=__doc__)


@hookimpl
def tablekit_decks():
    return [tk.Deck([Card(str(number), number=number) for number in NUMBERS] * 5, "deck")]


@hookimpl
def tablekit_zones():
    return [
        tk.Zone("deck"),
        tk.Zone("hand", per=SEAT, seen_by=OTHERS),
        tk.Zone("lit", seen_by=EVERYONE, layout=tk.ROW),
        tk.Zone("missed", seen_by=EVERYONE, layout=tk.ROW),
        tk.Counter("hints", HINTS),
    ]


def deal(table):
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"), 4)


@action(
    other=tk.OtherSeat(),
    number=tk.OneOf(NUMBERS),
    final=True,
    says="{seat} told {other} of {number}s",
)
def hint(table, seat, other, number):
    """Tell a player which of their cards have a number."""
    table.tell(EVERYONE, table["hand", other], number=number)
    table.counters["hints"] -= 1
    table.pass_turn()


@rule(hint, "the hints have run out")
def has_a_hint(table, seat):
    return table.counters["hints"] > 0


@action(position=tk.PositionIn("hand"), says="{seat} laid card {position}")
def lay(table, seat, position):
    """Lay one of your cards."""
    card = table["hand", seat][position - 1]
    table.move(card, table["lit" if card.number == len(table["lit"]) + 1 else "missed"])
    table.draw(table["deck"], table["hand", seat])
    table.scores = (len(table["lit"]),) * len(table.seats)
    table.pass_turn()


@hookimpl
def tablekit_phases():
    return [tk.Step(deal), tk.Phase("play", [hint, lay])]


def outcome(table):
    if len(table["lit"]) == len(NUMBERS):
        return tk.Result(table.seats)
    return tk.Result([]) if len(table["missed"]) == MISSES else None


@hookimpl
def tablekit_win_condition():
    return outcome
