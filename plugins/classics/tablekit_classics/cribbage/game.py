"""Cribbage: peg in the play, count the hands and the crib, and race to 121."""

from collections.abc import Sequence

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, TEAM, Card, CardsIn, Table, action, hookimpl, rule
from tablekit_classics.cribbage import counting
from tablekit_classics.cribbage.about import ABOUT, Options
from tablekit_classics.cribbage.looks import counted

LIMIT = 31


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck(tk.low_ace_deck(), "deck")]


@hookimpl
def tablekit_zones(options: Options) -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("deck", shown=False),
        tk.Zone("starter", seen_by=EVERYONE),
        tk.Zone("crib"),
        tk.Zone("play", seen_by=EVERYONE, layout=tk.ROW),
        tk.Zone("hand", per=SEAT, seen_by=OWNER, sort="rank"),
        tk.Zone("played", per=SEAT, seen_by=EVERYONE, layout=tk.FAN, sort="rank"),
        tk.Counter("count"),
        tk.Counter("laid_by", None, per=tk.CARD, shown=False),
        tk.Counter("go", False, per=SEAT),
        tk.Counter("peg", per=TEAM, track=[""] * options.target),
        *tk.dealer_counters(),
    ]


def has_won(table: Table[Options]) -> bool:
    return bool(max(table.scores) >= table.options.target)


def peg(table: Table, seat: int, points: int) -> None:
    team = table.seating.team(seat)
    table.counters["peg", team] += points
    for member in table.seating.members(team):
        table.score(member, points)


def deal(table: Table) -> None:
    tk.next_dealer(table)
    table.gather([table["starter"], table["crib"], *table.every("played")], table["deck"])
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"), 6 if len(table.seats) == 2 else 5)
    if len(table.seats) == 3:
        table.draw(table["deck"], table["crib"])


def give_to_crib(count: int) -> tk.Action:
    @action(cards=CardsIn("hand", count=count), public=True, says="{seat} put {cards} in the crib")
    def give(table: Table, seat: int, cards: Sequence[Card]) -> None:
        """Give to the crib."""
        table.move(cards, table["crib"])

    return give


def ask_to_give(view: tk.View) -> str:
    cards, team = "two cards" if view.game.seats == 2 else "a card", view.game.seating.team
    is_ours = team(view.counters["dealer"]) == team(view.seat or 0)
    return f"Give {cards} to your crib." if is_ours else f"Give {cards} to the dealer's crib."


def cut(table: Table) -> None:
    (starter,) = table.draw(table["deck"], table["starter"])
    table.announce("The starter was {card}", card=starter)
    if starter.rank == counting.JACK:
        table.announce("{seat} took 2 for his heels", seat=table.counters["dealer"])
        peg(table, table.counters["dealer"], 2)


@action(card=tk.CardIn("hand"), final=True)  # It shows whether the next player must say go.
def play(table: Table, seat: int, card: Card) -> None:
    """Play a card."""
    table.move(card, table["play"])
    table.counters["laid_by", card] = seat
    table.counters["count"] = count = table.counters["count"] + tk.pip_value(card)
    if calls := counting.calls_in_play(table["play"], count):
        said = [f"{name} for {points}" for name, points in calls]
        text = "{seat} played {card}, making {count}: {calls}"
        table.announce(text, seat=seat, card=card, count=count, calls=said)
        peg(table, seat, counting.points_of(calls))
    else:
        table.announce("{seat} played {card}, making {count}", seat=seat, card=card, count=count)


def next_player(table: Table) -> None:
    last, count = table.turn, table.counters["count"]
    for _ in table.seats if count < LIMIT else ():
        table.pass_turn()
        seat, hand = table.turn, table["hand", table.turn]
        if within_31(table, seat, hand):
            return
        if hand and seat != last and not table.counters["go", seat]:
            table.counters["go", seat] = True
            table.announce("{seat} said go", seat=seat)
    if count < LIMIT:
        reason = "the go" if any(table.every("hand")) else "the last card"
        table.announce("{seat} took 1 for {reason}", seat=last, reason=reason)
        peg(table, last, 1)
    start_again(table)


def start_again(table: Table) -> None:
    table.pause()
    for card in list(table["play"]):
        table.move(card, table["played", table.counters["laid_by", card]])
    table.counters.reset("count", "go")
    if any(table.every("hand")):
        table.announce("The count started again")
        table.pass_turn()
        while not table["hand", table.turn]:
            table.pass_turn()


def show(table: Table[Options]) -> None:
    dealer = table.counters["dealer"]
    for seat in (table.after(dealer, steps + 1) for steps in table.seats):
        if not has_won(table):
            count_up(table, seat, table["played", seat], "{seat}'s hand", 4)
    if not has_won(table):
        table.reveal(table["crib"])
        count_up(table, dealer, table["crib"], "{seat}'s crib", 5 - table.options.crib_flush)
    table.end_hand(sheet=False)


def count_up(table: Table, seat: int, hand: tk.Pile, text: str, least_flush: int) -> None:
    calls = counting.calls_in_hand(hand, starter := table["starter"][0], least_flush)
    table.show(text, counted(hand, starter, calls), seat=seat)
    peg(table, seat, counting.points_of(calls))


@hookimpl
def tablekit_phases(seats: int) -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(deal),
        tk.Phase("give", [give_to_crib(2 if seats == 2 else 1)], who=EVERYONE, prompt=ask_to_give),
        tk.Step(cut),
        tk.Phase("play", [play]),
        tk.Step(next_player, then=lambda table: "play" if table["hand", table.turn] else "show"),
        tk.Step(show, then="deal"),
    ]


@rule(play, "the count cannot pass 31", narrows=True)
def within_31(table: Table, seat: int, cards: Sequence[Card]) -> Sequence[Card]:
    room = LIMIT - table.counters["count"]
    return cards if room >= 10 else [card for card in cards if card.rank <= room]


def outcome(table: Table[Options]) -> tk.Result | None:
    if has_won(table):
        first = table.seating.team(table.scores.index(max(table.scores)))
        return table.best().because("{team} pegged out first", team=first)
    is_last = table.phase == "show" and table.counters["hand"] == table.options.hands
    return table.best(share=False) if is_last else None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
