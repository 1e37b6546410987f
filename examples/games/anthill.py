"""Bring your own deck. Each turn, play a card or wait, and then your creatures strike.

Their power comes off your rival's life. A leech takes 1 power from a creature, or 1 life a turn
from a player. Whoever has more life after six rounds wins.
"""

import attrs

import tablekit as tk
from tablekit import CARD, EVERYONE, OTHERS, OWNER, SEAT, Card, CardIn, action, hookimpl, rule

ANT = Card("Ant", power=1, emoji="🐜")
POOL = [
    Card("Beetle", power=2, emoji="🐞"),
    Card("Queen", power=1, emoji="👑", text="She brings two Ants."),
    Card("Banner", emoji="🚩", text="Your creatures have +1 power."),
    Card("Leech", emoji="🐛", text="Fix it to a creature or a player."),
    Card("Boot", emoji="👢", text="Squash a creature."),
]
LISTS = tk.DeckLists(POOL * 12, fewest=10, most=20)
USUAL = tk.Pack(["3 Beetle", "2 Queen", "1 Banner", "2 Leech", "2 Boot"])
LIFE, TURNS = 30, 12


def read(path):
    return tk.Pack(tk.read_lines(path, limit=200))


@attrs.frozen
class Options:
    deck1: tk.Pack = tk.option(USUAL, "deck list", read=read, seat=0)
    deck2: tk.Pack = tk.option(USUAL, "deck list", read=read, seat=1)


@hookimpl
def tablekit_game():
    return tk.About("anthill", seats=2, options=Options, rules=__doc__)


@hookimpl
def tablekit_decks(options):
    return [*LISTS.decks(options.deck1, options.deck2), tk.Deck([ANT] * 8, tk.RESERVE)]


def power(table, card):
    banners = sum(each.name == "Banner" for each in table.pile_of(card))
    return max(card.power + banners - len(leeches_on(table, card)), 0)


@hookimpl
def tablekit_zones():
    return [
        *LISTS.zones(),
        tk.Zone("deck", per=SEAT),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Zone("field", per=SEAT, seen_by=EVERYONE, layout=tk.ROW, present={"power": power}),
        tk.Zone("gone", seen_by=EVERYONE, shown=False),
        tk.Counter("on", None, per=CARD, holds=CARD),
        tk.Counter("turns", shown=False),
    ]


def creatures(table, seat):
    return [card for card in table["field", seat] if "power" in card.traits]


def leeches_on(table, victim):
    cards = (card for field in table.every("field") for card in field)
    return [card for card in cards if table.counters["on", card] == victim]


def set_up(table):
    table.scores = (LIFE, LIFE)
    for seat, lines in enumerate([table.options.deck1, table.options.deck2]):
        LISTS.bring(table, lines, table["deck", seat])
        table.draw(table["deck", seat], table["hand", seat], 3)


@action(card=CardIn("hand"), says="{seat} played {card}")
async def play(table, seat, card):
    """Play a card."""
    table.move(card, table["gone"] if card.name == "Boot" else table["field", seat])
    if card.name == "Queen":
        table.create("Ant", table["field", seat], 2)
    elif card.name == "Leech":
        answer = await table.ask(seat, [aim, face])
        table.counters["on", card] = answer.value
    elif card.name == "Boot" and (answer := await table.ask(seat, aim)):
        if answer.card.name == "Ant":
            table.destroy(answer.card)
        else:
            table.move(answer.card, table["gone"])


@action(card=CardIn("field", of=OTHERS, distinct=False), says="{seat} chose {card}")
def aim(table, seat, card):
    """Choose a creature."""
    return card


@action(says="{seat} chose the rival")
def face(table, seat):
    """Choose your rival."""
    return table.after(seat)


@action(says="{seat} waited")
def wait(table, seat):
    """Play nothing."""


@rule(aim, "it must be a creature")
def is_creature(table, seat, card):
    return "power" in card.traits


def strike(table):
    seat, rival = table.turn, table.after(table.turn)
    harm = sum(power(table, card) for card in creatures(table, seat))
    table.scores[rival] -= harm + len(leeches_on(table, rival))
    table.draw(table["deck", seat], table["hand", seat])
    table.counters["turns"] += 1
    table.pass_turn()


@hookimpl
def tablekit_phases():
    return [tk.Step(set_up), tk.Phase("turn", [play, wait]), tk.Step(strike, then="turn")]


@hookimpl
def tablekit_looks():
    return tk.Looks(faces=[tk.Face(corners=["power"])], score="life")


@hookimpl
def tablekit_win_condition():
    def outcome(table):
        is_over = min(table.scores) <= 0 or table.counters["turns"] == TURNS
        return table.best() if is_over else None

    return outcome
