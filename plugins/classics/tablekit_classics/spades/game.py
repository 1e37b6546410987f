"""Spades: take the tricks that your side bid, and not many more."""

from collections.abc import Sequence

import tablekit as tk
from tablekit import OWNER, SEAT, TEAM, Card, CardIn, Table, action, hookimpl, rule
from tablekit_classics.spades.about import ABOUT, Options

TRICKS = 13
NIL, BLIND_NIL = 100, 200
FAR_BEHIND = 100
TOO_MANY_BAGS, BAG_PENALTY = 10, 100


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
        tk.Counter("bid", None, per=SEAT),
        *tk.trick_zones(),
        tk.Counter("nil", False, per=SEAT),
        tk.Counter("contract", None, per=TEAM, label="team bid"),
        tk.Counter("blind", False, per=SEAT, label="blind nil"),
        tk.Counter("bags", per=TEAM),
        tk.Counter("broken", False, label="spades broken"),
        *tk.dealer_counters(),
    ]


def shuffle(table: Table) -> None:
    tk.next_dealer(table)
    table.counters.reset("bid", "tricks", "nil", "contract", "blind", "broken")
    table.gather(table.every("taken"), table["deck"])
    table.shuffle(table["deck"])


@action(says="{seat} chose to look first")
def look(table: Table, seat: int) -> None:
    """See your cards before you bid."""


@action(says="{seat} bid blind nil")
def blind_nil(table: Table, seat: int) -> None:
    """Bid nil without seeing your cards, to win or lose 200."""
    table.counters["bid", seat] = 0
    table.counters["blind", seat] = True


async def offer_blind_nil(table: Table[Options]) -> None:
    for seat in (table.after(table.turn, steps) for steps in table.seats):
        behind = max(table.scores) - table.scores[seat]
        if table.options.blind_nil and behind >= FAR_BEHIND:
            prompt = f"You are {behind} behind. Bid blind nil?"
            await table.ask(seat, [look, blind_nil], prompt=prompt)
        if table.counters["blind", seat]:
            return


def deal(table: Table) -> None:
    table.deal(table["deck"], table.every("hand"))


@action(tricks=tk.Number(0, TRICKS))
def bid(table: Table, seat: int, tricks: int) -> None:
    """Say how many tricks you will take; 0 is nil."""
    table.counters["bid", seat] = tricks
    if not tricks:
        table.counters["nil", seat] = True
    team = table.seating.team(seat)
    table.counters["contract", team] = (table.counters["contract", team] or 0) + tricks
    table.announce("{seat} bid {tricks}", seat=seat, tricks=tricks or "nil")


def has_bid(table: Table, seat: int) -> bool:
    return table.counters["bid", seat] is not None


def next_bidder(table: Table) -> None:
    table.pass_turn()


def bid_or_lead(table: Table) -> str:
    return "lead" if table.turn == table.after(table.counters["dealer"]) else "bid"


@action(card=CardIn("hand"), says="{seat} played {card}")
def play(table: Table, seat: int, card: Card) -> None:
    """Play a card."""
    table.move(card, table["trick"])
    if card.suit == "S" and not table.counters["broken"]:
        table.counters["broken"] = True
    table.pass_turn()


def take(table: Table) -> None:
    tk.take_trick(table, tk.trick_winner(table["trick"], trumps="S"))


def score(table: Table) -> None:
    for team in table.seating.teams:
        side = table.seating.members(team)
        nils = [seat for seat in side if not table.counters["bid", seat]]
        points = score_bid(table, team, nils) + sum(score_nil(table, seat) for seat in nils)
        for seat in side:
            table.score(seat, points)
    table.end_hand()


def score_bid(table: Table[Options], team: int, nils: list[int]) -> int:
    side = table.seating.members(team)
    wanted: int = sum(table.counters["bid", seat] for seat in side)
    taken: int = sum(table.counters["tricks", seat] for seat in side)
    wasted = 0 if table.options.nil_helps else sum(table.counters["tricks", seat] for seat in nils)
    is_made = taken - wasted >= wanted
    points, bags = (10 * wanted, taken - wanted) if is_made else (-10 * wanted, wasted)
    text = "{team} bid {wanted} and took {taken}, for {points}"
    text += "" if not bags else " and 1 for a bag" if bags == 1 else " and {bags} for bags"
    table.announce(text, team=team, wanted=wanted, taken=taken - wasted, points=points, bags=bags)
    tens, table.counters["bags", team] = divmod(table.counters["bags", team] + bags, TOO_MANY_BAGS)
    if penalty := int(tens) * BAG_PENALTY:
        table.announce("{team} reached ten bags, for {points}", team=team, points=-penalty)
    return points + bags - penalty


def score_nil(table: Table, seat: int) -> int:
    name, worth = ("blind nil", BLIND_NIL) if table.counters["blind", seat] else ("nil", NIL)
    did, points = ("failed at", -worth) if table.counters["tricks", seat] else ("made", worth)
    table.announce(f"{{seat}} {did} {name}, for {{points}}", seat=seat, points=points)
    return points


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(shuffle),
        tk.Step(offer_blind_nil),
        tk.Step(deal),
        tk.Phase("bid", [bid], until=has_bid, prompt="How many tricks will you take? 0 is nil."),
        tk.Step(next_bidder, then=bid_or_lead),
        tk.Phase("lead", [play]),
        tk.Phase("follow", [play], then=tk.follow_or_take),
        tk.Step(take, then=lambda table: "lead" if table["hand", table.turn] else "score"),
        tk.Step(score, then="shuffle"),
    ]


@rule(bid, "partners cannot bid more than 13 between them", narrows=True)
def thirteen_at_most(table: Table, seat: int, bids: Sequence[int]) -> list[int]:
    spoken_for = table.counters["bid", table.after(seat, 2)] or 0
    return [tricks for tricks in bids if tricks + spoken_for <= TRICKS]


@rule(play, "spades cannot be led until they are broken", during="lead", narrows=True, deduce=True)
def spades_unbroken(table: Table, seat: int, cards: Sequence[Card]) -> Sequence[Card]:
    if table.counters["broken"]:
        return cards
    return [card for card in cards if card.suit != "S"] or cards


@hookimpl
def tablekit_rules() -> list[tk.Rule]:
    return [thirteen_at_most, tk.follow_suit, spades_unbroken]


def outcome(table: Table[Options]) -> tk.Result | None:
    if table.phase != "score":
        return None
    options, low, high = table.options, min(table.scores), max(table.scores)
    if options.hands:
        return table.best(share=False) if table.counters["hand"] == options.hands else None
    return table.best() if low < high and (high >= options.target or low <= options.floor) else None


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
