"""Picnic: a draft. All choose at once, and the hands go round."""

from collections import Counter
from collections.abc import Iterator

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardIn, Table, action, hookimpl
from tablekit_originals.picnic.about import ABOUT, Options

HAND, MOST_LEMONADE = 8, 7
FOOD = [
    (6, Card("Cake", emoji="🍰", text="3 points.")),
    (8, Card("Apple", emoji="🍎", text="2 points.")),
    (12, Card("Sandwich", emoji="🥪", text="6 for a pair.")),
    (12, Card("Pie", emoji="🥧", text="11 for three.")),
    (12, Card("Berry", emoji="🍓", text="1, 3, 6, 10, 15.")),
    (8, Card("Scone", emoji="🧁", text="1, or 7 with Jam.")),
    (6, Card("Jam", emoji="🍯", text="7 with a Scone.")),
    (10, Card("Lemonade", emoji="🍋", text="7 for the most.")),
]
COUNTED_AS = {
    "Cake": "cakes", "Apple": "apples", "Sandwich": "sandwiches", "Pie": "pies",
    "Berry": "berries", "Scone": "scones", "Jam": "scones", "Lemonade": "lemonade",
}  # fmt: skip


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck([card for count, card in FOOD for _ in range(count)], "deck")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("deck", shown=False),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Zone("kept", per=SEAT, seen_by=OWNER),
        tk.Zone("basket", per=SEAT, seen_by=EVERYONE, layout=tk.FAN),
        tk.Counter("hand", label="hand number"),
    ]


def deal(table: Table) -> None:
    table.counters["hand"] += 1
    table.announce("Hand {number} was dealt", number=table.counters["hand"])
    table.gather(table.every("basket"), table["deck"])
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"), HAND)


@action(card=CardIn("hand"), says="{seat} chose {card}")
def keep(table: Table, seat: int, card: Card) -> None:
    """Keep a card, and pass the rest on."""
    table.move(card, table["kept", seat])


def pass_on(table: Table) -> None:
    show(table, "kept")
    table.rotate(table.every("hand")[:: 1 if table.counters["hand"] % 2 else -1])


def show(table: Table, zone: str) -> None:
    for seat in table.seats:
        (card,) = table[zone, seat]
        table.move(card, table["basket", seat])
        table.announce("{seat} kept {card}", seat=seat, card=card)


def choose_or_score(table: Table) -> str:
    return "choose" if len(table["hand", 0]) > 1 else "score"


def points_of(table: Table, seat: int) -> dict[str, int]:
    """What each kind of food in a basket scores."""
    baskets = [Counter(card.name for card in basket) for basket in table.every("basket")]
    own, lemonades = baskets[seat], [basket["Lemonade"] for basket in baskets]
    berries, has_most = min(own["Berry"], 5), own["Lemonade"] == max(lemonades) > 0
    return {
        "cakes": 3 * own["Cake"],
        "apples": 2 * own["Apple"],
        "sandwiches": 6 * (own["Sandwich"] // 2),
        "pies": 11 * (own["Pie"] // 3),
        "berries": berries * (berries + 1) // 2,
        "scones": own["Scone"] + 6 * min(own["Scone"], own["Jam"]),
        "lemonade": has_most * MOST_LEMONADE // lemonades.count(max(lemonades)),
    }


def score(table: Table) -> None:
    show(table, "hand")
    for seat in table.seats:
        points = points_of(table, seat)
        table.show("{seat}'s basket", unpacked(table["basket", seat], points), seat=seat)
        table.score(seat, sum(points.values()))
    table.end_hand()


def unpacked(basket: tk.Pile, points: dict[str, int]) -> Iterator[tk.Row]:
    for food, worth in points.items():
        if cards := [card for card in basket if COUNTED_AS[card.name] == food]:
            yield tk.Row(sorted(cards, key=str), food, points=worth)


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(deal),
        tk.Phase("choose", [keep], who=EVERYONE),
        tk.Step(pass_on, then=choose_or_score),
        tk.Step(score, then="deal"),
    ]


def outcome(table: Table[Options]) -> tk.Result | None:
    is_over = table.phase == "score" and table.counters["hand"] == table.options.hands
    return table.best() if is_over else None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
