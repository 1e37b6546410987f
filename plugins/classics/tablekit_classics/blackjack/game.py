"""Blackjack: each seat tries to get nearer to 21 than the dealer, who plays by rote."""

from collections.abc import Sequence

import tablekit as tk
from tablekit import EVERYONE, ROW, SEAT, Card, Pile, Table, action, hookimpl, rule
from tablekit_classics.blackjack.about import ABOUT, Options
from tablekit_classics.blackjack.looks import payouts

BETS = (10, 20, 50, 100)
MOST_HANDS = 4


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks(options: Options) -> list[tk.Deck]:
    cards = [card.with_traits(points=min(card.rank, 10)) for card in tk.standard_deck()]
    cards = [card.with_traits(points=11) if card.rank == 14 else card for card in cards]
    return [tk.Deck(cards * options.decks, "shoe")]


@hookimpl
def tablekit_zones(options: Options) -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("shoe", shown=False),
        tk.Zone("dealer", layout=ROW),
        tk.Zone("hand", per=SEAT, seen_by=EVERYONE, layout=ROW),
        tk.Zone("split", per=SEAT, slots=MOST_HANDS - 1, seen_by=EVERYONE, layout=ROW),
        tk.Counter("hand", label="hand number"),
        tk.Counter("chips", options.chips, per=SEAT),
        tk.Counter("bet", None, per=SEAT),
        tk.Counter("doubled", False, per=tk.CARD),
        tk.Counter("finished", per=SEAT, shown=False),
    ]


def total(cards: Sequence[Card]) -> int:
    count = aces = 0
    for card in cards:
        count += card.points
        if card.points == 11:
            aces += 1
    while count > 21 and aces:
        count, aces = count - 10, aces - 1
    return count


def hands_of(table: Table, seat: int) -> list[Pile]:
    if not table["split", seat, 1]:
        return [table["hand", seat]]
    return [table["hand", seat], *table.groups("split", seat)]


def in_play(table: Table, seat: int) -> Pile:
    finished = table.counters["finished", seat]
    return table["split", seat, finished] if finished else table["hand", seat]


def clear(table: Table) -> None:
    table.counters["hand"] += 1
    table.counters.reset("bet", "finished")
    table.gather([table["dealer"], *table.every("hand"), *table.every("split")], table["shoe"])
    table.announce("The cards were shuffled for hand {number}", number=table.counters["hand"])
    table.shuffle(table["shoe"])
    table.turn = table.playing[0]


@action(chips=tk.OneOf(BETS), says="{seat} bet {chips}")
def bet(table: Table, seat: int, chips: int) -> None:
    """Bet on your next hand."""
    table.counters["bet", seat] = chips
    table.counters["chips", seat] -= chips
    table.pass_turn()


def deal(table: Table) -> None:
    for seat in table.playing:
        cards = table.draw(table["shoe"], table["hand", seat], 2)
        table.announce("{seat} got {cards}, for {n}", seat=seat, cards=cards, n=total(cards))
    upcard, _ = table.draw(table["shoe"], table["dealer"], 2)
    table.reveal(upcard)
    table.announce("The dealer showed {card}", card=upcard)


def insure_or_play(table: Table) -> str:
    return "peek" if table["dealer"][0].points >= 10 else "move_on"


async def peek(table: Table) -> None:
    upcard = table["dealer"][0]
    asked, prompt = table.playing if upcard.points == 11 else (), "Insure for half your bet?"
    insured = [s for s in asked if await table.ask(s, insure, optional=True, prompt=prompt)]
    if total(table["dealer"]) < 21:
        table.announce("The dealer looked, and did not have blackjack")
        table.deny(table["dealer"], points=21 - upcard.points)
        return
    for seat in insured:
        table.counters["chips", seat] += table.counters["bet", seat] * 3 // 2
        table.announce("{seat}'s insurance paid {n}", seat=seat, n=table.counters["bet", seat])


@action(says="{seat} took insurance")
def insure(table: Table, seat: int) -> None:
    """Stake half your bet that the dealer has blackjack."""
    table.counters["chips", seat] -= table.counters["bet", seat] // 2


def take_card(table: Table, seat: int, text: str) -> Card:
    (card,) = table.draw(table["shoe"], hand := in_play(table, seat))
    table.announce(text + " {card}, for {n}", seat=seat, card=card, n=total(hand))
    return card


@action()
def hit(table: Table, seat: int) -> None:
    """Take a card."""
    take_card(table, seat, "{seat} hit and got")


@action(says="{seat} stood")
def stand(table: Table, seat: int) -> None:
    """Take no more cards."""
    table.counters["finished", seat] += 1


@action()
def double(table: Table, seat: int) -> None:
    """Double your bet, and take exactly one more card."""
    table.counters["chips", seat] -= table.counters["bet", seat]
    table.counters["doubled", take_card(table, seat, "{seat} doubled and got")] = True
    table.counters["finished", seat] += 1


@action(says="{seat} split")
def split(table: Table, seat: int) -> None:
    """Make two hands of a pair, with a bet on each."""
    table.counters["chips", seat] -= table.counters["bet", seat]
    table.move(in_play(table, seat)[1], table["split", seat, len(hands_of(table, seat))])


def move_on(table: Table) -> None:
    for seat in table.playing:
        table.turn, hands = seat, hands_of(table, seat)
        for hand in hands[table.counters["finished", seat] :]:
            if len(hand) == 1:
                take_card(table, seat, "{seat}'s split hand got")
            is_split_ace = len(hands) > 1 and hand[0].points == 11
            if total(hand) < 21 and not is_split_ace and total(table["dealer"]) < 21:
                return
            table.counters["finished", seat] += 1


def ask_to_play(view: "tk.View") -> str:
    slot = view.counters["finished", view.turn]
    cards = view["split", view.turn, slot] if slot else view["hand", view.turn]
    return f"{f'Split hand {slot} has' if slot else 'You have'} {total([*filter(None, cards)])}."


def play_or_settle(table: Table) -> str:
    is_done = table.counters["finished", table.turn] == len(hands_of(table, table.turn))
    return "settle" if is_done else "play"


def settle(table: Table[Options]) -> None:
    dealer = table["dealer"]
    hands = [(seat, hand) for seat in table.playing for hand in hands_of(table, seat)]
    is_opposed = any(0 < worth(table, hand) <= 21 for _, hand in hands)
    while is_opposed and total(dealer) < 17:
        table.draw(table["shoe"], dealer)
    table.reveal(dealer)
    paid = [(hand, worth(table, hand), pay(table, seat, hand)) for seat, hand in hands]
    table.scores = tuple(chips - table.options.chips for chips in table.counters.every("chips"))
    table.show("The dealer had {n}", payouts(dealer, paid), n=total(dealer))
    table.end_hand(sheet=False)
    for seat in table.playing:
        if table.counters["chips", seat] < min(BETS):
            table.eliminate(seat, says="{seat} ran out of chips")


def worth(table: Table, hand: Pile) -> int:
    """A hand's total, but 0 if it is bust and 22 for blackjack."""
    if (count := total(hand)) == 21 and len(hand) == 2:
        return 21 if hand is not table["dealer"] and table["split", hand.owner, 1] else 22
    return 0 if count > 21 else count


def pay(table: Table, seat: int, hand: Pile) -> int:
    stake = table.counters["bet", seat] * (2 if table.counters["doubled", hand[-1]] else 1)
    own, dealers = worth(table, hand), worth(table, table["dealer"])
    if own > dealers:
        won: int = stake * 3 // 2 if own == 22 else stake
    else:
        won = 0 if own and own == dealers else -stake
    table.counters["chips", seat] += stake + won
    return won


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(clear),
        tk.Phase("bet", [bet], then=lambda t: "deal" if t.counters["bet", t.turn] else "bet"),
        tk.Step(deal, then=insure_or_play),
        tk.Step(peek),
        tk.Step(move_on, then=play_or_settle),
        tk.Phase("play", [hit, stand, double, split], then="move_on", prompt=ask_to_play),
        tk.Step(settle, then="clear"),
    ]


@rule(bet, "you do not have that many chips")
def within_your_chips(table: Table, seat: int, chips: int) -> bool:
    return bool(chips <= table.counters["chips", seat])


@rule(insure, "insurance takes half your bet")
def can_insure(table: Table, seat: int) -> bool:
    return within_your_chips(table, seat, table.counters["bet", seat] // 2)


@rule([double, split], "that takes a hand of two cards, and the chips for another bet")
def can_bet_again(table: Table, seat: int) -> bool:
    has_two = len(in_play(table, seat)) == 2
    return has_two and within_your_chips(table, seat, table.counters["bet", seat])


@rule(split, "you can split two cards of one value, up to four hands")
def is_a_pair(table: Table, seat: int) -> bool:
    first, second, *_ = in_play(table, seat)
    return first.points == second.points and len(hands_of(table, seat)) < MOST_HANDS


def outcome(table: Table[Options]) -> tk.Result | None:
    if table.phase != "settle" or (table.playing and table.counters["hand"] < table.options.hands):
        return None
    ahead = [seat for seat in table.seats if table.scores[seat] > 0]
    return tk.Result(ahead, draw=not any(table.scores)).because("To win, finish with more chips")


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
