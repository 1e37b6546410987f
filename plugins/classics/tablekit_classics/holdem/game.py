"""Texas Hold'em, with no limit: two cards each, five on the board, and four rounds of betting."""

from collections.abc import Sequence

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Betting, Table, action, hookimpl, rule
from tablekit_classics.holdem.about import ABOUT, Options
from tablekit_classics.holdem.looks import showdown

STREETS = {0: ("flop", 3), 3: ("turn", 1), 4: ("river", 1)}  # By the cards on the board.
CHIPS = tk.Number(1, lambda options: options.chips * max(ABOUT.seats))


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck(tk.standard_deck(), "deck")]


@hookimpl
def tablekit_zones(options: Options) -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("deck", shown=False),
        tk.Zone("board", seen_by=EVERYONE, layout=tk.ROW),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        *Betting.counters(options.chips),
        tk.Counter("big_blind", 2 * options.blind),
        tk.Counter("least_raise", shown=False),
        *tk.dealer_counters(),
    ]


def deal(table: Table[Options]) -> None:
    played, every = table.counters["hand"], table.options.double_every
    if every and played and not played % every:
        table.counters["big_blind"] *= 2
        table.announce("The big blind went up to {chips}", chips=table.counters["big_blind"])
    tk.next_dealer(table)
    table.gather([table["board"], *table.every("hand")], table["deck"])
    table.shuffle(table["deck"])
    table.deal(table["deck"], [table["hand", seat] for seat in table.playing], 2)


def post_blinds(table: Table) -> None:
    betting, big_blind = Betting(table), table.counters["big_blind"]
    seat = table.turn if len(table.playing) > 2 else table.counters["dealer"]
    for size, chips in (("small", big_blind // 2), ("big", big_blind)):
        paid = betting.post(seat, chips)
        table.announce("{seat} put in the {size} blind, {paid}", seat=seat, size=size, paid=paid)
        seat = table.after(seat)
    table.counters["least_raise"] = big_blind
    betting.open(seat)


@action()
def check(table: Table, seat: int) -> None:
    """Stay in without betting."""
    Betting(table).call(seat)


@action()
def call(table: Table, seat: int) -> None:
    """Match the bet."""
    Betting(table).call(seat)


@action(chips=CHIPS)
def bet(table: Table, seat: int, chips: int) -> None:
    """Open the betting."""
    raise_to(table, seat, chips)


@action("raise", chips=CHIPS)
def raise_(table: Table, seat: int, chips: int) -> None:
    """Raise your bet to this much in all."""
    raise_to(table, seat, chips)


@action()
def all_in(table: Table, seat: int) -> None:
    """Bet all your chips."""
    raise_to(table, seat, most_of(table, seat))


@action()
def fold(table: Table, seat: int) -> None:
    """Give up the hand."""
    Betting(table).fold(seat)


def raise_to(table: Table, seat: int, chips: int) -> None:
    added = chips - table.counters["highest"]
    table.counters["least_raise"] = max(added, table.counters["least_raise"])
    Betting(table).raise_to(seat, chips)


def most_of(table: Table, seat: int) -> int:
    return int(table.counters["chips", seat] + (table.counters["bet", seat] or 0))


def ask_to_bet(view: "tk.View") -> str:
    short = view.counters["highest"] - (view.counters["bet", view.turn] or 0)
    cards = [card for card in (*view["hand", view.turn], *view["board"]) if card]
    holding = f"You have {tk.poker_hand(cards)}. " if view.seat == view.turn else ""
    return holding + (f"It is {short} to call." if short else "There is nothing to call.")


def what_follows(table: Table) -> str:
    betting = Betting(table)
    if not betting.is_over:
        return "bet"
    return "settle" if len(table["board"]) == 5 or len(betting.live) == 1 else "turn_up"


def turn_up(table: Table) -> None:
    street, count = STREETS[len(table["board"])]
    cards = table.draw(table["deck"], table["board"], count)
    table.announce("The {street} was {cards}", street=street, cards=cards)
    table.counters["least_raise"] = table.counters["big_blind"]
    Betting(table).close()
    Betting(table).open(table.after(table.counters["dealer"]))
    if Betting(table).is_over:  # With nobody to bet, the next card would follow at once.
        table.pause()


def settle(table: Table) -> None:
    betting, dealer = Betting(table), table.counters["dealer"]
    live = sorted(betting.live, key=lambda seat: (seat <= dealer, seat))
    hands = {seat: show(table, seat) for seat in live} if len(live) > 1 else {}
    before = tuple(table.scores)
    betting.settle(hands or {live[0]: 0})
    if hands:
        table.show("The showdown", showdown(table, hands, before))
    table.end_hand(sheet=False)
    for seat in table.playing:
        if not table.counters["chips", seat]:
            table.eliminate(seat, says="{seat} ran out of chips")


def show(table: Table, seat: int) -> tk.PokerHand:
    table.reveal(table["hand", seat])
    return tk.poker_hand([*table["hand", seat], *table["board"]])


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    actions = [check, call, bet, raise_, all_in, fold]
    return [
        tk.Step(deal),
        tk.Step(post_blinds, then=what_follows),
        tk.Phase("bet", actions, then=what_follows, prompt=ask_to_bet),
        tk.Step(turn_up, then=what_follows),
        tk.Step(settle, then="deal"),
    ]


@rule(check, "there is a bet to call")
def nothing_to_call(table: Table, seat: int) -> bool:
    return not Betting(table).to_call(seat)


@rule([call, fold], "there is nothing to call, so you can check")
def facing_a_bet(table: Table, seat: int) -> bool:
    return Betting(table).to_call(seat) > 0


@rule(bet, "the betting is open already, so raise instead")
def unopened(table: Table, seat: int) -> bool:
    return not table.counters["highest"]


@rule(raise_, "nobody has bet, so bet instead")
def opened(table: Table, seat: int) -> bool:
    return bool(table.counters["highest"])


@rule([bet, raise_, all_in], "a raise needs more chips than the bet, yours and someone else's")
def can_be_called(table: Table, seat: int) -> bool:
    highest = table.counters["highest"]
    if most_of(table, seat) > highest:
        for other in Betting(table).live:
            if other != seat and most_of(table, other) > highest:
                return True
    return False


@rule([raise_, all_in], "nobody has made a full raise since you acted")
def reopened(table: Table, seat: int) -> bool:
    if not table.counters["acted", seat]:
        return True
    return bool(Betting(table).to_call(seat) >= table.counters["least_raise"])


@rule([bet, raise_], "add at least the last raise or big blind, within your chips", narrows=True)
def within_limits(table: Table, seat: int, amounts: Sequence[int]) -> range:
    least, most = table.counters["highest"] + table.counters["least_raise"], most_of(table, seat)
    return range(min(least, most), most + 1)


def outcome(table: Table[Options]) -> tk.Result | None:
    if table.phase != "settle":
        return None
    if len(table.playing) == 1:
        return table.best().because("{seat} won all the chips", seat=table.playing[0])
    return table.best() if table.counters["hand"] == table.options.hands else None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
