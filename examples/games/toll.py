"""Pay a chip to refuse the card, or take it with all its chips. Cards are bad and chips are good.

Four or six play in pairs. Whoever resigns drops out and comes last.
"""

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, action, hookimpl, rule


@hookimpl
def tablekit_game():
    return tk.About(
        "toll",
        seats=(3, 4, 6),
        team_sizes={4: 2, 6: 2},
        resigning=tk.Table.eliminate,
        low_wins=True,
        rules=__doc__,
    )


@hookimpl
def tablekit_decks():
    return [tk.Deck([Card(str(number), number=number) for number in range(3, 11)], "deck")]


@hookimpl
def tablekit_zones():
    return [
        tk.Zone("deck", seen_by=EVERYONE, top_only=True),
        tk.Zone("taken", per=SEAT, seen_by=EVERYONE, layout=tk.FAN),
        tk.Counter("chips", 4, per=SEAT, seen_by=OWNER, deducible=True),
        tk.Counter("pot"),
    ]


def shuffle(table):
    table.shuffle(table["deck"])


@action(says="{seat} paid a chip")
def pay(table, seat):
    """Pay a chip to refuse the card."""
    table.counters["chips", seat] -= 1
    table.counters["pot"] += 1
    table.pass_turn()


@rule(pay, "you have no chip left")
def has_a_chip(table, seat):
    return table.counters["chips", seat] > 0


@action(says="{seat} took the card")
def take(table, seat):
    """Take the card and its chips."""
    table.draw(table["deck"], table["taken", seat])
    table.counters["chips", seat] += table.counters["pot"]
    table.counters.reset("pot")


@hookimpl
def tablekit_phases():
    return [tk.Step(shuffle), tk.Phase("play", [pay, take])]


def points(table, seat):
    team = table.seating.members(table.seating.team(seat))
    cards = sum(card.number for each in team for card in table["taken", each])
    return cards - sum(table.counters["chips", each] for each in team)


def outcome(table):
    if table["deck"] and table.playing[1:]:
        return None
    scores = [points(table, seat) for seat in table.seats]
    levels = sorted({scores[seat] for seat in table.playing})
    order = [[seat for seat in table.playing if scores[seat] == level] for level in levels]
    return tk.Result.ranked([*order, set(table.seats) - set(table.playing)], scores)


@hookimpl
def tablekit_win_condition():
    return outcome
