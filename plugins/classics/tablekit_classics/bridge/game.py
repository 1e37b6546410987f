"""Bridge: an auction, and then thirteen tricks, with the declarer playing the dummy's cards."""

from collections.abc import Iterator, Sequence

import tablekit as tk
from tablekit import OWNER, SEAT, TEAM, TURN, Auction, Card, CardIn, Table, action, hookimpl, rule
from tablekit_classics.bridge.about import ABOUT, Options
from tablekit_classics.bridge.scoring import BIDS, BOOK, score_parts

DOUBLES = {1: "", 2: " doubled", 4: " redoubled"}


@hookimpl
def tablekit_game() -> tk.About:
    return ABOUT


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck(tk.standard_deck(), "deck")]


@hookimpl
def tablekit_zones() -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("deck", shown=False),
        tk.Zone("hand", per=SEAT, seen_by=OWNER),
        tk.Counter("contract", None),
        tk.Counter("declarer", None, holds=SEAT),
        tk.Counter("stake", 1, shown=False),
        tk.Counter("vulnerable", False, per=TEAM),
        tk.Counter("hand", label="hand number"),
        *Auction.counters(),
        *tk.trick_zones(),
    ]


def deal(table: Table) -> None:
    played = table.counters["hand"]
    table.counters["hand"] += 1
    table.counters.reset("contract", "declarer", "stake", "tricks")
    for team in table.seating.teams:
        # Duplicate's boards: none, one side, the other, both; and each four begin one later.
        table.counters["vulnerable", team] = (played + played // 4) % 4 in (team + 1, 3)
    table.gather([*table.every("taken"), *table.every("hand")], table["deck"])
    table.shuffle(table["deck"])
    table.deal(table["deck"], table.every("hand"))
    table.announce("{seat} dealt hand {number}", seat=played % 4, number=played + 1)
    Auction(table).open(played % 4)


@action(contract=tk.OneOf(BIDS), says="{seat} bid {contract}")
def bid(table: Table, seat: int, contract: str) -> None:
    """Bid a level and a strain."""
    table.counters.reset("stake")
    Auction(table).bid(seat, contract)


@action("pass", says="{seat} passed")
def pass_(table: Table, seat: int) -> None:
    """Pass."""
    Auction(table).pass_(seat)


@action(says="{seat} doubled")
def double(table: Table, seat: int) -> None:
    """Double the other side's bid."""
    table.counters["stake"] = 2
    Auction(table).call(seat, "double")


@action(says="{seat} redoubled")
def redouble(table: Table, seat: int) -> None:
    """Double your own bid again."""
    table.counters["stake"] = 4
    Auction(table).call(seat, "redouble")


def after_a_call(table: Table) -> str:
    auction = Auction(table)
    return "auction" if not auction.is_over else "settle" if auction.high_bid else "pass_out"


def settle(table: Table) -> None:
    auction = Auction(table)
    side = table.seating.members(table.seating.team(auction.bidder))
    bids = (each for each in auction.history() if each[0] in side and each[1] in BIDS)
    declarer = next(seat for seat, call in bids if call[1:] == auction.high_bid[1:])
    contract = auction.high_bid + DOUBLES[table.counters["stake"]]
    table.counters["declarer"], table.counters["contract"] = declarer, contract
    table.show("{seat} became the declarer, in {contract}", [], seat=declarer, contract=contract)
    table.turn = table.after(declarer)


def dummy(table: Table) -> int:
    return table.after(table.counters["declarer"], 2)


def player(table: Table) -> list[int]:
    return [table.counters["declarer"] if table.turn == dummy(table) else table.turn]


@action(card=CardIn("hand", of=TURN), says="{seat} played {card}")
def play(table: Table, seat: int, card: Card) -> None:
    """Play a card from the hand whose turn it is."""
    table.move(card, table["trick"])
    table.pass_turn()


def spread(table: Table) -> None:
    Auction(table).clear()
    table.reveal(table["hand", dummy(table)])
    rows = by_suit(table["hand", dummy(table)])
    table.show("{seat} laid the dummy down", rows, seat=dummy(table))


def by_suit(hand: Sequence[Card]) -> Iterator[tk.Row]:
    for suit in "SHCD":
        if cards := [card for card in hand if card.suit == suit]:
            yield tk.Row(sorted(cards, key=lambda card: card.rank), large=True)


def take(table: Table) -> None:
    tk.take_trick(table, tk.trick_winner(table["trick"], trumps=Auction(table).high_bid[1:]))


def score(table: Table) -> None:
    counters, contract = table.counters, Auction(table).high_bid
    team = table.seating.team(counters["declarer"])
    tricks = sum(counters["tricks", seat] for seat in table.seating.members(team))
    parts = score_parts(contract, counters["stake"], counters["vulnerable", team], tricks)
    points = sum(parts.values())
    over = tricks - BOOK - int(contract[0])
    made = "{team} made {bid}" + " and {over} more" * bool(over)
    text = made if over >= 0 else "{team} went {over} down in {bid}"
    rows = (tk.Row(words=words, points=each) for words, each in parts.items() if each)
    table.show(text, rows, team=team, bid=counters["contract"], over=abs(over))
    for seat in table.seating.members(team if points > 0 else 1 - team):
        table.score(seat, abs(points))
    table.end_hand()


def pass_out(table: Table) -> None:
    table.announce("Everyone passed")
    table.end_hand()


def ask_to_play(view: tk.View) -> str:
    return "Play a card." if view.turn == view.seat else "Play one of the dummy's cards."


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(deal),
        tk.Phase("auction", [bid, pass_, double, redouble], then=after_a_call),
        tk.Step(settle),
        tk.Phase("lead", [play], prompt="Make the opening lead."),
        tk.Step(spread),
        tk.Phase("play", [play], who=player, prompt=ask_to_play, then=tk.follow_or_take),
        tk.Step(take, then=lambda table: "play" if table["hand", table.turn] else "score"),
        tk.Step(score, then="deal"),
        tk.Step(pass_out, then="deal"),
    ]


@rule(bid, "it must be higher than the last bid", narrows=True)
def is_higher(table: Table, seat: int, bids: Sequence[str]) -> Sequence[str]:
    return Auction(table).above(bids)


@rule(double, "you can double only the other side's bid, and only once")
def may_double(table: Table, seat: int) -> bool:
    return table.counters["stake"] == 1 and Auction(table).bidder in table.seating.opponents(seat)


@rule(redouble, "you can redouble only when your side's bid is doubled")
def may_redouble(table: Table, seat: int) -> bool:
    is_theirs = Auction(table).bidder in table.seating.opponents(seat)
    return table.counters["stake"] == 2 and not is_theirs


@hookimpl
def tablekit_rules() -> list[tk.Rule]:
    return [is_higher, may_double, may_redouble, tk.follow_suit]


def outcome(table: Table[Options]) -> tk.Result | None:
    is_over = table.phase in ("score", "pass_out") and table.counters["hand"] == table.options.hands
    return table.best(share=False) if is_over else None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
