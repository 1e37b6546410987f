"""Summon a creature or attack with one. Each enemy that falls is a point, and three points win."""

import tablekit as tk
from tablekit import CARD, EVERYONE, OWNER, SEAT, Card, CardIn, action, hookimpl, rule

WOLF = Card("Wolf", power=1, health=3)
BEAR = Card("Bear", power=2, health=4)
ARCHER = Card("Archer", power=1, health=2, text="As it arrives, it may shoot a creature.")
POINTS, TURNS = 3, 30


@hookimpl
def tablekit_game():
    return tk.About("skirmish", seats=2, rules=__doc__)


@hookimpl
def tablekit_decks():
    return [tk.Deck([WOLF, WOLF, WOLF, BEAR, ARCHER, ARCHER], "hand")]


@hookimpl
def tablekit_zones():
    return [
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Zone("field", per=SEAT, seen_by=EVERYONE, layout=tk.ROW),
        tk.Counter("damage", per=CARD),
        tk.Counter("scars", per=CARD, lasting=True),
        tk.Counter("turns", shown=False),
    ]


def hurt(table, card, damage):
    table.counters["damage", card] += damage
    if table.counters["damage", card] >= card.health:
        table.move(card, table["hand", table.pile_of(card).owner])


@action(card=CardIn("hand"), says="{seat} summoned {card}")
def summon(table, seat, card):
    """Put a creature on the field."""
    table.move(card, table["field", seat])


@action(
    card=CardIn("field", distinct=False),
    other=tk.OtherSeat(),
    target=CardIn("field", of="other", distinct=False),
    says="{seat}'s {card} attacked {target}",
)
def attack(table, seat, card, other, target):
    """Attack a creature."""
    hurt(table, target, card.power + table.counters["scars", card])


@action(
    other=tk.OtherSeat(),
    target=CardIn("field", of="other", distinct=False),
    says="{seat} shot {target}",
)
def shoot(table, seat, other, target):
    """Shoot a creature."""
    hurt(table, target, 1)


@action(says="{seat} rested")
def rest(table, seat):
    """Do nothing."""


@rule(rest, "you can rest only with an empty hand")
def nobody_to_summon(table, seat):
    return not table["hand", seat]


@tk.on_enter("field")
async def arrive(table, card, source):
    if card.name == "Archer":
        await table.ask(source.owner, shoot, optional=True)


@tk.on_leave("field")
def fall(table, card, source):
    table.announce(
        "{card} fell to {damage} damage", card=card, damage=table.counters["damage", card]
    )
    table.counters["scars", card] += 1
    table.score(table.after(source.owner), 1)


def end_turn(table):
    table.counters["turns"] += 1
    table.pass_turn()


@hookimpl
def tablekit_phases():
    return [tk.Phase("act", [summon, attack, rest]), tk.Step(end_turn, then="act")]


def outcome(table):
    is_over = max(table.scores) >= POINTS or table.counters["turns"] == TURNS
    return table.best() if is_over else None


@hookimpl
def tablekit_win_condition():
    return outcome
