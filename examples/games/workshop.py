"""Play a card each turn to improve your deck. After twelve turns, the dearest deck wins."""

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardIn, CardsIn, action, hookimpl

TURNS, HAND = 12, 4
SCRAP = Card("Scrap", cost=0, text="Does nothing.")
REBUILD = Card("Rebuild", cost=2, text="Trash a card. Gain one that costs up to 2 more.")
SIFT = Card("Sift", cost=2, text="Discard any cards, draw as many, and play one more.")
SHIELD = Card("Shield", cost=2, text="Show it to ignore a raid.")
RAID = Card("Raid", cost=3, text="The others discard down to two cards.")
ECHO = Card("Echo", cost=4, text="Play a card twice.")


@hookimpl
def tablekit_game():
    return tk.About("workshop", seats=(2, 3), rules=__doc__)


@hookimpl
def tablekit_decks():
    tools = [REBUILD, SIFT, SHIELD, RAID, ECHO]
    return [tk.Deck([SCRAP, SCRAP, *tools], "deck"), tk.Deck(tools * 3, "market")]


@hookimpl
def tablekit_zones():
    return [
        tk.Zone("deck", per=SEAT, refill_from="discard"),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Zone("discard", per=SEAT, seen_by=EVERYONE),
        tk.Zone("played", seen_by=EVERYONE, layout=tk.ROW),
        tk.Zone("market", seen_by=EVERYONE, layout=tk.FAN),
        tk.Zone("trash", seen_by=EVERYONE),
        tk.Counter("turns"),
    ]


def set_up(table):
    for seat in table.seats:
        table.shuffle(table["deck", seat])
        table.draw(table["deck", seat], table["hand", seat], HAND)


@action(card=CardIn("hand"), says="{seat} trashed {card}")
def trash(table, seat, card):
    """Trash a card."""
    table.move(card, table["trash"])


@action(card=CardIn("market"), says="{seat} gained {card}")
def gain(table, seat, card):
    """Gain a card."""
    table.move(card, table["discard", seat])


async def rebuild(table, seat):
    if old := await table.ask(seat, trash):
        await table.ask(
            seat, gain, only=lambda card: card.cost <= old.card.cost + 2, prompt="Gain a card"
        )


@action(cards=CardsIn("hand", count=(0, None)), says="{seat} discarded {cards}")
def discard(table, seat, cards):
    """Discard some cards."""
    table.move(cards, table["discard", seat])


async def sift(table, seat):
    answer = await table.ask(seat, discard, prompt="Discard any cards, to draw as many")
    table.draw(table["deck", seat], table["hand", seat], len(answer.cards))
    await table.ask(seat, play, optional=True)


@action(card=CardIn("hand"), says="{seat} showed {card}")
def show(table, seat, card):
    """Show a shield."""
    table.reveal(card)
    table.hide(card)


async def raid(table, seat):
    others = [other for other in table.seating.opponents(seat) if len(table["hand", other]) > 2]
    for other in others:
        shield = await table.ask(
            other, show, only=lambda card: card.name == "Shield", optional=True, always=True
        )
        if not shield:
            await table.ask(other, discard, count=len(table["hand", other]) - 2)


async def echo(table, seat):
    if first := await table.ask(seat, play, optional=True, prompt="Play a card twice"):
        await use(table, seat, first.card)


POWERS = {"Rebuild": rebuild, "Sift": sift, "Raid": raid, "Echo": echo}


async def use(table, seat, card):
    if card.name in POWERS:
        await POWERS[card.name](table, seat)


@action(card=CardIn("hand"), says="{seat} played {card}")
async def play(table, seat, card):
    """Play a card."""
    table.move(card, table["played"])
    await use(table, seat, card)


def tidy_up(table):
    seat = table.turn
    table.gather([table["played"], table["hand", seat]], table["discard", seat])
    table.draw(table["deck", seat], table["hand", seat], HAND)
    table.counters["turns"] += 1
    table.scores = tuple(worth(table, each) for each in table.seats)
    table.pass_turn()


def worth(table, seat):
    return sum(card.cost for zone in ("deck", "hand", "discard") for card in table[zone, seat])


@hookimpl
def tablekit_phases():
    return [tk.Step(set_up), tk.Phase("play", [play]), tk.Step(tidy_up, then="play")]


@hookimpl
def tablekit_win_condition():
    return lambda table: table.best() if table.counters["turns"] == TURNS else None
