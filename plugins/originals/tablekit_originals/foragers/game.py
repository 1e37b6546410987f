"""Foragers: tokens, a wild one, and cards that cost them and then give discounts."""

from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import tablekit as tk
from tablekit import EVERYONE, SEAT, Card, CardIn, CardsIn, Table, action, hookimpl, rule
from tablekit_originals.foragers.about import ABOUT, Options

FOOD = tk.Tokens(
    [
        Card("acorn", emoji="🌰", colour="#a8622d"),
        Card("berry", emoji="🍒", colour="#d6336c"),
        Card("clover", emoji="🍀", colour="#2b9348"),
        Card("fish", emoji="🐟", colour="#2479d0"),
        Card("honey", emoji="🍯", colour="#f2b705"),
    ],
    wild="honey",
)
PLAIN_FOOD = FOOD.kinds[:-1]
HOMES = ("forest", "meadow")
BASKET, PLENTY, FEAST = 7, 4, 2


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks(seats: int) -> list[tk.Deck]:
    animals = tk.read_cards(Path(__file__).with_name("cards.csv"))
    decks = [tk.Deck([c for c in animals if c.home == home], f"{home} deck") for home in HOMES]
    return [*decks, FOOD.deck(seats + 2, into="hedge", honey=5)]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        *(tk.Zone(home, slots=4, seen_by=EVERYONE) for home in HOMES),
        *(tk.Zone(f"{home} deck", shown=False) for home in HOMES),
        tk.Zone("hedge", seen_by=EVERYONE, tokens=True),
        tk.Zone("basket", per=SEAT, seen_by=EVERYONE, tokens=True),
        tk.Zone("friends", per=SEAT, seen_by=EVERYONE, tokens="finds"),
        tk.Counter("last_round", False),
    ]


def set_up(table: Table) -> None:
    for home in HOMES:
        table.shuffle(table[f"{home} deck"])
    fill_gaps(table)


def fill_gaps(table: Table) -> None:
    for home in HOMES:
        for slot in table.every(home):
            if not slot:
                table.draw(table[f"{home} deck"], slot)


def discounts(table: Table, seat: int) -> dict[str, int]:
    return FOOD.count(table["friends", seat], by="finds")


def feasts(table: Table, seat: int) -> int:
    return min(map(discounts(table, seat).__getitem__, PLAIN_FOOD))


def handfuls(table: Table, seat: int) -> list[Sequence[Card]]:
    *plain, honey = FOOD.heaps(table["hedge"]).values()
    ones = [heap[0] for heap in plain if heap]
    pairs = [heap[:2] for heap in plain if len(heap) >= PLENTY]
    return [*combinations(ones, min(3, len(ones))), *pairs, honey[:1]]


NO_HANDFUL = "gather three different foods, two from a heap of four, or one honey"
ANIMAL = CardIn(*HOMES, distinct=False)


@action(
    food=CardsIn("hedge", count=(1, 3), among=handfuls, otherwise=NO_HANDFUL),
    says="{seat} gathered {food}",
)
async def gather(table: Table, seat: int, food: Sequence[Card]) -> None:
    """Gather food."""
    table.move(food, table["basket", seat])
    if food[0].name == "honey":
        await table.ask(seat, chase, prompt="The bees are cross. Which animal do they chase away?")


@action(animal=ANIMAL, says="{seat} fed {animal}")
def feed(table: Table, seat: int, animal: Card) -> None:
    """Feed an animal, and make it your friend."""
    meal = FOOD.payment(table["basket", seat], animal, less=discounts(table, seat))
    table.move(meal or [], table["hedge"])
    held = feasts(table, seat)
    table.move(animal, table["friends", seat])
    if is_feast := feasts(table, seat) > held:
        table.announce("{seat}'s friends held a feast", seat=seat)
    table.score(seat, animal.points + FEAST * is_feast)


@action(animal=ANIMAL, says="{seat}'s bees chased {animal} away")
def chase(table: Table, seat: int, animal: Card) -> None:
    """Have the bees chase an animal away."""
    deck = table[f"{animal.home} deck"]
    table.insert(animal, deck, depth=len(deck))


@action(food=CardsIn("basket", count=(1, 3)), says="{seat} put back {food}")
def drop(table: Table, seat: int, food: Sequence[Card]) -> None:
    """Put food back."""
    table.move(food, table["hedge"])


@rule(feed, "you do not have the food", narrows=True)
def affordable(table: Table, seat: int, animals: Sequence[Card]) -> list[Card]:
    return FOOD.affordable(table["basket", seat], animals, less=discounts(table, seat))


async def end_turn(table: Table[Options]) -> None:
    seat = table.turn
    if (extra := len(table["basket", seat]) - BASKET) > 0:
        prompt = f"Your basket is too full. Choose {extra} to put back."
        await table.ask(seat, drop, count=extra, prompt=prompt)
    fill_gaps(table)
    is_ending = table.scores[seat] >= table.options.points or not all(table.every("forest"))
    if is_ending and not table.counters["last_round"]:
        table.counters["last_round"] = True
        table.announce("That made it the last round")
    table.pass_turn()


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    turn = tk.Phase("turn", [gather, feed], prompt="Gather food, or feed an animal.")
    return [tk.Step(set_up), turn, tk.Step(end_turn, then="turn")]


def outcome(table: Table) -> tk.Result | None:
    if not (table.counters["last_round"] and table.phase == "end_turn" and table.turn == 0):
        return None
    leaders = table.best().winners
    friends = {seat: len(table["friends", seat]) for seat in leaders}
    result = tk.Result([seat for seat in leaders if friends[seat] == min(friends.values())])
    return result if result.winners == leaders else result.because("Fewer friends broke the tie")


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
