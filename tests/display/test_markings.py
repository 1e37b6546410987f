"""Counters, typed words and hints show on the card that they belong to."""

import tablekit as tk
from tablekit.display.faces import Cast
from tablekit.display.scene.scenes import scene_of
from tests.sketch import NAMES, sketch

COUNTERS = [
    tk.Counter("damage", per=tk.CARD),
    tk.Counter("ready", True, per=tk.CARD),
    tk.Counter("owner", None, per=tk.CARD, holds=tk.SEAT),
    tk.Counter("caption", None, per=tk.CARD),
    tk.Counter("age", per=tk.CARD, shown=False),
]


def started(then):
    def set_up(table):
        for seat, names in enumerate((["cat", "ant", "bee"], ["eel", "dog"])):
            for name in names:
                table.move(next(c for c in table["deck"] if c.name == name), table["hand", seat])
        then(table)

    colours = ["red", "blue"] * 5
    cards = [tk.Card(n, number=at, colour=colours[at]) for at, n in enumerate(NAMES)]
    hooks = sketch(set_up=set_up, more_zones=COUNTERS, decks=[tk.Deck(cards, "deck")])
    return tk.load(hooks).start(1)


def hand(match, owner, viewer):
    scene = scene_of(match.view(viewer), Cast.of(match.game, ["Ann", "Bo"]))
    return (scene.own if owner == viewer else scene.others[0]).areas[0].stacks[0]


def wound(table):
    cat = table["hand", 0][0]
    values = {"damage": 2, "ready": False, "owner": 1, "caption": "Monday, as a cat", "age": 9}
    for name, value in values.items():
        table.counters[name, cat] = value


def test_counters_stay_on_their_card_in_a_sorted_hand():
    match = started(wound)
    own = hand(match, 0, 0)
    marked = {
        card.name: str(marks) for card, marks in zip(own.cards, own.marks, strict=True) if marks
    }
    assert marked == {"cat": '"Monday, as a cat"; damage 2; not ready; owner Bo'}
    assert '[cat red: "Monday, as a cat"; damage 2;' in " ".join(tk.describe(match.view(0)).split())


def test_a_hidden_cards_counters_are_hidden_with_it():
    assert hand(started(wound), 0, 1).marks == ()


def test_hints_show_on_the_backs_of_cards():
    theirs = hand(started(lambda table: table.tell(0, table["hand", 1], colour="red")), 1, 0)
    assert theirs.cards == (None, None)
    assert {(str(each), each.colour) for each in theirs.marks} == {
        ("red", "#e5484d"),
        ("not red", ""),
    }


def test_a_pile_in_words_has_its_top_few_and_its_bottom_card_where_those_show():
    def lay_out(table):
        table.move([table.card(name) for name in ("ant", "bee", "cat")], table["few"])
        table.move([table.card(name) for name in ("dog", "eel")], table["stock"])

    zones = [
        tk.Zone("deck"),
        tk.Zone("hand", per=tk.SEAT),
        tk.Zone("pile"),
        tk.Zone("few", seen_by=tk.EVERYONE, top_only=2),
        tk.Zone("stock", bottom_shows=True),
    ]
    phases = [tk.Step(lay_out), tk.Phase("wait", [tk.action("wait")(lambda table, seat: None)])]
    lines = tk.describe(tk.load(sketch(zones=zones, phases=phases)).start(1).view(0)).splitlines()
    assert {"few: [bee] [cat] +1", "stock: [?] +1 bottom [dog]"} <= set(lines)
