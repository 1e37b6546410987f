"""Wildwood: a duel, with damage on cards and effects as they come and go."""

from pathlib import Path

import tablekit as tk
from tablekit import (
    CARD,
    EVERYONE,
    OTHERS,
    OWNER,
    SEAT,
    Card,
    CardIn,
    Table,
    action,
    hookimpl,
    rule,
)
from tablekit_originals.wildwood.about import ABOUT, Options

MOST_ENERGY, MOST_ANIMALS, HUNGER = 7, 5, 3


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck(tk.read_cards(Path(__file__).with_name("cards.csv")), "deck")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("deck", per=SEAT),
        tk.Zone("hand", per=SEAT, seen_by=OWNER, sort="cost"),
        tk.Zone("field", per=SEAT, seen_by=EVERYONE, layout=tk.ROW, present={"health": health}),
        tk.Zone("discard", per=SEAT, seen_by=EVERYONE),
        tk.Counter("energy"),
        tk.Counter("turns", shown=False),
        tk.Counter("damage", per=CARD, shown=False),
        tk.Counter("resting", False, per=CARD),
    ]


def health(table: Table, card: Card) -> int:
    return int(card.health - table.counters["damage", card])


def set_up(table: Table[Options]) -> None:
    table.scores = (table.options.life,) * 2  # A seat's score is its life.
    for seat in table.seats:
        table.shuffle(table["deck", seat])
        table.draw(table["deck", seat], table["hand", seat], 3 + seat)


def start_turn(table: Table) -> None:
    seat = table.turn
    table.counters["energy"] = min(table.counters["turns"] // 2 + 1, MOST_ENERGY)
    if not table.draw(table["deck", seat], table["hand", seat]):
        table.announce("{seat} had no card to draw, and lost {life} life", seat=seat, life=HUNGER)
        table.scores[seat] -= HUNGER


def hurt(table: Table, card: Card, damage: int) -> None:
    table.counters["damage", card] += damage
    if health(table, card) <= 0:
        table.move(card, table["discard", table.pile_of(card).owner])


@action(card=CardIn("hand"), again=True, says="{seat} summoned {card}")
def summon(table: Table, seat: int, card: Card) -> None:
    """Summon an animal."""
    table.counters["energy"] -= card.cost
    table.move(card, table["field", seat])
    table.counters["resting", card] = card.ability != "swift"


@action(
    card=CardIn("field", distinct=False),
    target=CardIn("field", of=OTHERS, distinct=False),
    again=True,
    says="{seat}'s {card} attacked {target}",
)
def attack(table: Table, seat: int, card: Card, target: Card) -> None:
    """Attack an animal."""
    table.counters["resting", card] = True
    hurt(table, target, card.power)
    hurt(table, card, target.power)


@action(card=CardIn("field", distinct=False), again=True)
def strike(table: Table, seat: int, card: Card) -> None:
    """Strike your rival."""
    table.counters["resting", card] = True
    rival, text = table.after(seat), "{seat}'s {card} struck {other} for {power}"
    table.announce(text, seat=seat, card=card, other=rival, power=card.power)
    table.scores[rival] -= card.power


@action(says="{seat} ended the turn")
def done(table: Table, seat: int) -> None:
    """End your turn."""
    table.counters.reset("resting")
    table.counters["turns"] += 1
    table.pass_turn()


@action(target=CardIn("field", of=OTHERS, distinct=False), says="{seat}'s Wasp stung {target}")
def sting(table: Table, seat: int, target: Card) -> None:
    """Sting an animal."""
    hurt(table, target, 1)


@action(card=CardIn("field", distinct=False), says="{seat} healed {card}")
def heal(table: Table, seat: int, card: Card) -> None:
    """Heal an animal."""
    table.counters["damage", card] = 0


@tk.on_enter("field")
async def arrive(table: Table, card: Card, source: tk.Pile) -> None:
    seat = source.owner
    if card.ability == "sting":
        await table.ask(seat, sting)
    elif card.ability == "heal":
        await table.ask(seat, heal, only=lambda card: table.counters["damage", card], optional=True)
    elif card.ability == "wise":
        table.draw(table["deck", seat], table["hand", seat])


@tk.on_leave("field")
def fall(table: Table, card: Card, source: tk.Pile) -> None:
    seat = source.owner
    table.announce("{seat}'s {card} fell", seat=seat, card=card)
    if card.ability == "poison":
        for enemy in list(table["field", table.after(seat)]):
            hurt(table, enemy, 1)
    elif card.ability == "mourn":
        table.announce("{seat} gained 4 life", seat=seat)
        table.scores[seat] += 4


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    prompt = "Summon an animal, attack with one, or end your turn."
    turn = tk.Phase("turn", [summon, attack, strike, done], then="start_turn", prompt=prompt)
    return [tk.Step(set_up), tk.Step(start_turn), turn]


@rule(summon, "your side is full")
def has_room(table: Table, seat: int) -> bool:
    return len(table["field", seat]) < MOST_ANIMALS


@rule(summon, "you do not have the energy")
def affordable(table: Table, seat: int, card: Card) -> bool:
    return bool(card.cost <= table.counters["energy"])


@rule([attack, strike], "it has only just arrived, or has acted already")
def is_ready(table: Table, seat: int, card: Card) -> bool:
    return not table.counters["resting", card]


@rule(strike, "a guard is in the way")
def unguarded(table: Table, seat: int) -> bool:
    return not any(card.ability == "guard" for card in table["field", table.after(seat)])


@rule(attack, "you must attack a guard first")
def guards_first(table: Table, seat: int, card: Card, target: Card) -> bool:
    return target.ability == "guard" or unguarded(table, seat)


def outcome(table: Table) -> tk.Result | None:
    alive = [seat for seat in table.seats if table.scores[seat] > 0]
    if len(alive) == 1:
        return tk.Result(alive).because("{seat} had no life left", seat=1 - alive[0])
    return None if alive else tk.Result([]).because("Neither had any life left")


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome


def standing(table: Table, seat: int) -> float:
    def strength(side: int) -> float:
        field = table["field", side]
        animals = sum(2 * c.power + health(table, c) for c in field)
        return float(table.scores[side] + 0.6 * animals + len(table["hand", side]))

    return (strength(seat) - strength(1 - seat)) / 60


@hookimpl
def tablekit_bots() -> tk.Bots:
    return tk.Bots(score=standing)
