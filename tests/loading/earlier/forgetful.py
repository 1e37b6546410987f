"""A game with a rule and a trigger but no hook for either. 0.1.0 made the saves beside it."""

import tablekit as tk


@tk.hookimpl
def tablekit_game():
    return tk.About("forgetful", seats=2)


@tk.hookimpl
def tablekit_decks():
    return [tk.Deck([tk.Card(str(n), number=n) for n in range(1, 7)], "deck")]


@tk.hookimpl
def tablekit_zones():
    hand = tk.Zone("hand", per=tk.SEAT, seen_by=tk.OWNER)
    return [tk.Zone("deck"), hand, tk.Zone("pile", seen_by=tk.EVERYONE)]


def deal(table):
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"))


@tk.action(card=tk.CardIn("hand"))
def lay(table, seat, card):
    table.move(card, table["pile"])
    table.pass_turn()


@tk.rule(lay, "lay your lowest card")
def lowest(table, seat, card):
    return card.number == min(each.number for each in table["hand", seat])


@tk.on_enter("pile")
def count(table, card, source):
    table.score(source.owner, card.number)


@tk.hookimpl
def tablekit_phases():
    return [tk.Step(deal), tk.Phase("play", [lay])]


@tk.hookimpl
def tablekit_win_condition():
    return lambda table: None if any(table.every("hand")) else table.best()
