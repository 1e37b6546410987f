"""A small sound game, of which a test changes one part."""

from types import SimpleNamespace

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardIn, Phase, Step, Zone, action

NAMES = ("ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen", "ibis", "jay")
ZONES = (Zone("deck"), Zone("hand", per=SEAT, seen_by=OWNER), Zone("pile", seen_by=EVERYONE))


def deal(table):
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"), 3)


def lay(table, seat, card):
    table.move(card, table["pile"])
    table.score(seat, card.number)
    table.pass_turn()


def outcome(table):
    return None if any(table.every("hand")) else table.best()


def sketch(effect=lay, *, more_zones=(), set_up=deal, **hooks):
    """Two players lay three cards each, by `effect`. Other keywords replace a hook's answer."""
    answers = {
        "game": tk.About("sketch", seats=2),
        "decks": [tk.Deck([Card(name, number=n) for n, name in enumerate(NAMES)], "deck")],
        "zones": [*ZONES, *more_zones],
        "phases": [Step(set_up), Phase("play", [action("lay", card=CardIn("hand"))(effect)])],
        "rules": [],
        "win_condition": outcome,
    } | hooks
    return plugin(**answers)


def plugin(**answers):
    """An object whose hooks give these answers."""

    def hook(answer):
        return tk.hookimpl(lambda: answer)

    return SimpleNamespace(**{f"tablekit_{name}": hook(each) for name, each in answers.items()})


def after_laying(extra):
    """The usual effect, and then `extra(table, seat)`."""

    def effect(table, seat, card):
        lay(table, seat, card)
        extra(table, seat)

    return effect
