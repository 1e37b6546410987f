"""River Market: a deck-builder. Its cards are in cards.csv, and what they do is in powers.py."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardIn, Table, action, hookimpl, rule
from tablekit_originals.river_market import powers
from tablekit_originals.river_market.about import ABOUT, Options

STAPLES, STALLS, HAND = 7, 10, 5
"""The first seven rows of cards.csv are always on sale, with ten of the others."""


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks(options: Options, seats: int) -> list[tk.Deck]:
    by_name: dict[str, list[Card]] = {}
    for card in tk.read_cards(Path(__file__).with_name("cards.csv")):
        by_name.setdefault(card.name, []).append(card)
    for pile in by_name.values() if seats > 2 else ():
        pile += pile[:4] if pile[0].kind in ("land", "nuisance") else []
    piles = list(by_name.values())
    rest = {"first": piles[STAPLES:], "second": piles[-STALLS:], "random": []}[options.stalls]
    chosen = enumerate([*piles[:STAPLES], *rest[:STALLS]], 1)
    return [
        tk.Deck([by_name["Penny"][0]] * 7 + [by_name["Hut"][0]] * 3, "deck"),
        *(tk.Deck(pile, "market", owner=slot) for slot, pile in chosen),
        *(tk.Deck(pile, "box") for pile in piles[STAPLES:] if not rest),
    ]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("market", slots=STAPLES + STALLS, seen_by=EVERYONE),
        tk.Zone("box", seen_by=EVERYONE, shown=False),
        tk.Zone("trash", seen_by=EVERYONE),
        tk.Zone("deck", per=SEAT, refill_from="discard"),
        tk.Zone("hand", per=SEAT, seen_by=OWNER, sort=("kind", "cost")),
        tk.Zone("played", per=SEAT, seen_by=EVERYONE, layout=tk.ROW, label="play area"),
        tk.Zone("discard", per=SEAT, seen_by=EVERYONE),
        tk.Counter("actions", 1),
        tk.Counter("buys", 1),
        tk.Counter("coins", label="spare coins"),
        tk.Counter("turns", shown=False),
    ]


def set_up(table: Table) -> None:
    for stall in [pile for pile in table.every("market") if not pile]:
        name = table["box"][table.roll(len(table["box"]), secret=True) - 1].name
        table.move([card for card in table["box"] if card.name == name], stall)
    table.announce("The market opened")
    for seat in table.seats:
        table.shuffle(table["deck", seat])
        powers.draw(table, seat, HAND)
        powers.count_points(table, seat)


@action(card=CardIn("hand"), again=True, says="{seat} played {card}")
async def play(table: Table, seat: int, card: Card) -> None:
    """Play an action card."""
    table.move(card, table["played", seat])
    table.counters["actions"] -= 1
    await powers.use(table, seat, card)


@action(card=CardIn("market", top=True, distinct=False), again=True, says="{seat} bought {card}")
def buy(table: Table, seat: int, card: Card) -> None:
    """Buy a card."""
    coins = [each for each in table["hand", seat] if each.kind == "coin"]
    table.move(coins, table["played", seat])
    table.counters["coins"] += worth(coins) - card.cost
    table.counters["buys"] -= 1
    table.counters["actions"] = 0
    powers.take(table, seat, card)


@action(says="{seat} ended the turn")
def done(table: Table, seat: int) -> None:
    """End your turn."""


def worth(cards: Iterable[Card | None]) -> int:
    return sum(card.coins for card in cards if card and card.kind == "coin")


def prompt(view: "tk.View") -> str:
    hand = view["hand", view.turn]
    coins = view.counters["coins"] + worth(hand)
    can_play = view.counters["actions"] and any(card and card.kind == "action" for card in hand)
    opening = "Play an action, or buy" if can_play else "Buy"
    return f"{opening} a card: you have {coins} coin{'s' * (coins != 1)}."


def clean_up(table: Table) -> None:
    seat = table.turn
    table.announce("{seat} took a new hand", seat=seat)
    table.gather([table["hand", seat], table["played", seat]], table["discard", seat])
    powers.draw(table, seat, HAND)
    table.counters.reset("actions", "buys", "coins")
    table.counters["turns"] += 1
    table.pass_turn()


def has_bought(table: Table, seat: int) -> bool:
    return not table.counters["buys"]


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(set_up),
        tk.Phase("turn", [play, buy, done], until=has_bought, prompt=prompt),
        tk.Step(clean_up, then="turn"),
    ]


@hookimpl
def tablekit_questions() -> list[tk.Action]:
    return powers.QUESTIONS


@rule(play, "you have no action left this turn")
def has_an_action(table: Table, seat: int) -> bool:
    return bool(table.counters["actions"])


@rule(play, "only action cards are played; your coins are counted for you")
def is_an_action(table: Table, seat: int, card: Card) -> bool:
    return bool(card.kind == "action")


@rule(buy, "you do not have enough coins", narrows=True)
def affordable(table: Table, seat: int, cards: Sequence[Card]) -> list[Card]:
    coins = table.counters["coins"] + worth(table["hand", seat])
    return [card for card in cards if card.cost <= coins]


def outcome(table: Table[Options]) -> tk.Result | None:
    if table.phase != "clean_up":
        return None
    left = [card.name for card in powers.on_sale(table)]
    is_late = table.counters["turns"] == table.options.rounds * len(table.seats)
    if "Manor" in left and len(left) > STAPLES + STALLS - 3 and not is_late:
        return None
    table.show("The land was counted", estates(table))
    return table.best()


def estates(table: Table) -> Iterator[tk.Row]:
    for seat in sorted(table.seats, key=table.scores.__getitem__):
        owned = [card for zone in powers.OWN_ZONES for card in table[zone, seat]]
        names = sorted(card.name for card in owned if card.kind in ("land", "nuisance"))
        land = ", ".join(f"{name} × {names.count(name)}" for name in dict.fromkeys(names))
        yield tk.Row(dict.fromkeys(names), land, seat=seat, points=table.scores[seat])


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
