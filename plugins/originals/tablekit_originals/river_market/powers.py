"""What the cards do, beyond the numbers in cards.csv. Its column `power` names a function here."""

from collections.abc import Awaitable, Callable, Sequence

import tablekit as tk
from tablekit import Card, CardIn, CardsIn, Table, action

OWN_ZONES = ("deck", "hand", "played", "discard")


def draw(table: Table, seat: int, count: int) -> None:
    table.draw(table["deck", seat], table["hand", seat], count)


def count_points(table: Table, seat: int) -> None:
    owned = [card for zone in OWN_ZONES for card in table[zone, seat]]
    points = sum(len(owned) // 8 if card.power == "orchard" else card.points for card in owned)
    table.scores[seat] = points


def on_sale(table: Table) -> list[Card]:
    return [pile[-1] for pile in table.every("market") if pile]


@action(card=CardIn("market", top=True, distinct=False), says="{seat} gained {card}")
def gain(table: Table, seat: int, card: Card) -> None:
    """Gain a card."""
    take(table, seat, card)


def take(table: Table, seat: int, card: Card) -> None:
    table.move(card, table["discard", seat])
    count_points(table, seat)


@action(cards=CardsIn("hand", count=1), says="{seat} trashed {cards}")
def trash(table: Table, seat: int, cards: Sequence[Card]) -> None:
    """Trash from your hand."""
    table.move(cards, table["trash"])
    count_points(table, seat)


@action(cards=CardsIn("hand", count=(0, None)), says="{seat} discarded {cards}")
def discard(table: Table, seat: int, cards: Sequence[Card]) -> None:
    """Discard from your hand."""
    table.move(cards, table["discard", seat])


@action(card=CardIn("hand"), says="{seat} showed {card}")
def show(table: Table, seat: int, card: Card) -> None:
    """Show a card to ignore the attack."""
    table.reveal(card)
    table.hide(card)


@action(card=CardIn("discard", distinct=False), says="{seat} put {card} on the deck")
def stack(table: Table, seat: int, card: Card) -> None:
    """Put a discard on top of your deck."""
    table.move(card, table["deck", seat])


@action(says="{seat} discarded the top of the deck")
def skip(table: Table, seat: int) -> None:
    """Discard the top of your deck."""
    table.draw(table["deck", seat], table["discard", seat])


@action(prize=tk.OneOf(["card", "coins"]), says="{seat} chose the {prize}")
def choose(table: Table, seat: int, prize: str) -> None:
    """Take a card or two coins."""
    if prize == "card":
        draw(table, seat, 1)
    else:
        table.counters["coins"] += 2


@action(card=CardIn("hand"), says="{seat} played {card} twice")
async def repeat(table: Table, seat: int, card: Card) -> None:
    """Play an action twice."""
    table.move(card, table["played", seat])
    await use(table, seat, card)
    await use(table, seat, card)


QUESTIONS = [gain, trash, discard, show, stack, skip, choose, repeat]


async def use(table: Table, seat: int, card: Card) -> None:
    draw(table, seat, card.cards)
    for counter in ("actions", "buys", "coins"):
        if more := getattr(card, counter):
            table.counters[counter] += more
    if card.power in POWERS:
        await POWERS[card.power](table, seat)


async def gain_up_to(table: Table, seat: int, most: int, kind: str = "card") -> tk.Answer | None:
    return await table.ask(
        seat,
        gain,
        only=lambda card: card.cost <= most and kind in ("card", card.kind),
        prompt=f"Gain a {kind} that costs up to {most}.",
    )


async def victims(table: Table, seat: int) -> list[int]:
    """The others, less those who block an attack. All are asked, so that none gives a hand away."""
    others, blocks = [table.after(seat, steps) for steps in table.seats[1:]], {}
    if any(
        card.power == "guard" for other in others for z in OWN_ZONES for card in table[z, other]
    ):
        blocks = await table.ask_each(
            others,
            show,
            only=lambda card: card.power == "guard",
            optional=True,
            always=True,
            prompt="You are attacked. Show a Watchdog to ignore it.",
        )
    return [other for other in others if other not in blocks]


async def sift(table: Table, seat: int) -> None:
    if answer := await table.ask(seat, discard, prompt="Discard any cards, and draw as many."):
        draw(table, seat, len(answer.cards))


async def burn(table: Table, seat: int) -> None:
    await table.ask(seat, trash, count=(1, 3), optional=True, prompt="Trash up to 3 cards.")


async def craft(table: Table, seat: int) -> None:
    await gain_up_to(table, seat, 4)


async def rebuild(table: Table, seat: int) -> None:
    if old := await table.ask(seat, trash, prompt="Trash a card, to gain a dearer one."):
        await gain_up_to(table, seat, old.cards[0].cost + 2)


async def mint(table: Table, seat: int) -> None:
    prompt = "Trash a coin, to gain a better one."
    old = await table.ask(
        seat, trash, each=lambda c: c.kind == "coin", optional=True, prompt=prompt
    )
    if old and (new := await gain_up_to(table, seat, old.cards[0].cost + 3, "coin")):
        table.move(new.card, table["hand", seat])


async def pawn(table: Table, seat: int) -> None:
    prompt = "Trash a Penny for 3 coins."
    if await table.ask(seat, trash, each=lambda c: c.name == "Penny", optional=True, prompt=prompt):
        table.counters["coins"] += 3


async def echo(table: Table, seat: int) -> None:
    await table.ask(seat, repeat, only=lambda card: card.kind == "action", optional=True)


async def scout(table: Table, seat: int) -> None:
    if top := table["deck", seat].top:
        table.reveal(top, to=seat)
        prompt = f"{top} is on top. Discard it, or pass to keep it."
        await table.ask(seat, skip, optional=True, prompt=prompt)


async def fetch(table: Table, seat: int) -> None:
    await table.ask(seat, stack, optional=True)


async def bargain(table: Table, seat: int) -> None:
    await table.ask(seat, choose)


async def share(table: Table, seat: int) -> None:
    for other in table.seating.opponents(seat):
        draw(table, other, 1)


async def toll(table: Table, seat: int) -> None:
    for other in await victims(table, seat):
        if (extra := len(table["hand", other]) - 3) > 0:
            await table.ask(other, discard, count=extra, prompt="Discard down to 3 cards.")


async def flood(table: Table, seat: int) -> None:
    for other in await victims(table, seat):
        for leak in [card for card in on_sale(table) if card.kind == "nuisance"]:
            table.announce("{seat} gained {card}", seat=other, card=leak)
            take(table, other, leak)


POWERS: dict[str, Callable[[Table, int], Awaitable[None]]] = {
    power.__name__: power
    for power in (
        sift,
        burn,
        craft,
        rebuild,
        mint,
        pawn,
        echo,
        scout,
        fetch,
        bargain,
        share,
        toll,
        flood,
    )
}
