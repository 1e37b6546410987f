"""Durak: attack, defend, and do not be the last with cards."""

from collections.abc import Sequence

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, CardIn, CardsIn, Table, action, hookimpl, rule
from tablekit_classics.durak.about import ABOUT, Options

SIX = 6


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck([card for card in tk.standard_deck() if card.rank >= SIX], "stock")]


def trumps_last(card: Card, view: tk.View) -> tuple[bool, int]:
    return card.suit == view.counters["trumps"], card.rank


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("stock", bottom_shows=True),
        tk.Zone("attack", seen_by=EVERYONE, layout=tk.ROW, label="to beat"),
        tk.Zone("beaten", seen_by=EVERYONE, layout=tk.ROW),
        tk.Zone("discard", shown=False),
        tk.Zone("hand", per=SEAT, seen_by=OWNER, sort=trumps_last),
        tk.Counter("trumps", None),
        tk.Counter("defender", None, holds=SEAT),
        tk.Counter("taking", False, shown=False),
    ]


def deal(table: Table) -> None:
    table.shuffle(table["stock"])
    table.counters["trumps"] = suit = table["stock"][0].suit
    table.announce("The bottom card was {card}, for trumps", card=table["stock"][0])
    table.deal(table["stock"], table.every("hand"), SIX)
    if trumps := [card for hand in table.every("hand") for card in hand if card.suit == suit]:
        table.turn = table.pile_of(min(trumps, key=lambda card: card.rank)).owner
        table.announce("{seat} had the lowest trump", seat=table.turn)
    table.counters["defender"] = table.after(table.turn)


def room(table: Table) -> int:
    """How many more cards the defender can be attacked with."""
    held = len(table["hand", table.counters["defender"]])
    return min(SIX - len(table["beaten"]) // 2, held) - len(table["attack"])


def sets_held(table: Table, seat: int) -> list[tuple[Card, ...]]:
    return tk.sets_in(table["hand", seat])


@action(cards=CardsIn("hand", count=(1, 4), among=sets_held))
def attack(table: Table, seat: int, cards: Sequence[Card]) -> None:
    """Attack with cards of one rank."""
    table.move(cards, table["attack"])
    table.pass_turn()
    table.announce("{seat} attacked {other} with {cards}", seat=seat, other=table.turn, cards=cards)


@action(card=CardIn("hand"), target=CardIn("attack"), says="{seat} beat {target} with {card}")
def beat(table: Table, seat: int, card: Card, target: Card) -> None:
    """Beat a card."""
    table.move([target, card], table["beaten"])


@action(says="{seat} stopped defending")
def take(table: Table, seat: int) -> None:
    """Take the cards."""
    table.counters["taking"] = True


@action(card=CardIn("hand"))
def transfer(table: Table, seat: int, card: Card) -> None:
    """Pass the attack on."""
    table.move(card, table["attack"])
    table.turn = table.counters["defender"] = other = table.after(seat)
    table.announce("{seat} passed it on to {other} with {card}", seat=seat, other=other, card=card)


@action(cards=CardsIn("hand", count=(1, SIX)), says="{seat} threw in {cards}")
def throw(table: Table, seat: int, cards: Sequence[Card]) -> None:
    """Throw in more cards."""
    table.move(cards, table["attack"])


def must_defend(table: Table) -> bool:
    return bool(table["attack"]) and not table.counters["taking"]


def after_defence(table: Table) -> str:
    return "defend" if must_defend(table) else "throw_in"


async def throw_in(table: Table) -> None:
    others, prompt = table.seating.opponents(table.turn), "Throw in more cards, or pass."
    while room(table) > 0 and not must_defend(table):
        if not await table.ask(others, throw, count=(1, room(table)), optional=True, prompt=prompt):
            return


def end_attack(table: Table) -> None:
    defender, took = table.turn, table.counters["taking"]
    cards = [*table["beaten"], *table["attack"]]
    text = "{seat} took {cards}" if took else "{seat} beat off the attack"
    table.announce(text, seat=defender, cards=cards)
    table.pause()
    table.move(cards, table["hand", defender] if took else table["discard"])
    order = [table.after(defender, steps) for steps in (-1, *range(1, len(table.playing) - 1), 0)]
    for seat in order:
        table.draw(table["stock"], table["hand", seat], SIX - len(table["hand", seat]))
        if not table["hand", seat]:
            table.eliminate(seat, says="{seat} had no cards left, and got away")
    if took or defender not in table.playing:
        table.turn = table.after(defender)
    table.counters["taking"], table.counters["defender"] = False, table.after(table.turn)


@hookimpl
def tablekit_phases(options: Options) -> list[tk.Phase | tk.Step]:
    defences = [beat, transfer, take] if options.transfer else [beat, take]
    return [
        tk.Step(deal),
        tk.Phase("attack", [attack]),
        tk.Phase("defend", defences, then=after_defence),
        tk.Step(throw_in, then=lambda table: "defend" if must_defend(table) else "end_attack"),
        tk.Step(end_attack, then="attack"),
    ]


@rule(attack, "the defender has too few cards for that")
def within_reach(table: Table, seat: int, cards: Sequence[Card]) -> bool:
    return len(cards) <= room(table)


@rule(beat, "it takes a higher card of the same suit, or a trump")
def beats(table: Table, seat: int, card: Card, target: Card) -> bool:
    return tk.trick_winner([target, card], table.counters["trumps"]) == 1


@rule(throw, "that rank is not on the table", narrows=True)
def rank_is_out(table: Table, seat: int, cards: Sequence[Card]) -> list[Card]:
    ranks = {card.rank for card in (*table["attack"], *table["beaten"])}
    return [card for card in cards if card.rank in ranks]


@rule(transfer, "it takes the rank led, before you have beaten any card")
def same_rank(table: Table, seat: int, card: Card) -> bool:
    return not table["beaten"] and card.rank == table["attack"][0].rank


@rule(transfer, "the next player has too few cards")
def next_has_enough(table: Table, seat: int) -> bool:
    return len(table["hand", table.after(seat)]) > len(table["attack"])


@hookimpl
def tablekit_rules(options: Options) -> list[tk.Rule]:
    rules = [within_reach, beats, rank_is_out]
    return [*rules, same_rank, next_has_enough] if options.transfer else rules


def outcome(table: Table) -> tk.Result | None:
    if len(table.playing) > 1:
        return None
    if not table.playing:
        return tk.Result([]).because("The last players ran out of cards together")
    (durak,) = table.playing
    why = "{seat} still had cards, and became the durak"
    return tk.Result(table.seating.opponents(durak)).because(why, seat=durak)


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
