"""Six lots come up one by one, and everyone seals a bid. The single highest bidder pays, and scores
the lot; after a tie it goes unsold. Coins left over are worth nothing.
"""

import attrs

import tablekit as tk
from tablekit import EVERYONE, OWNER, SEAT, Card, Table, action, hookimpl, rule


@attrs.frozen
class Options:
    coins: int = tk.option(12, "the coins that each player starts with", low=1, high=100)


@hookimpl
def tablekit_game() -> tk.About:
    return tk.About("auction", seats=(2, 3, 4), default_seats=3, options=Options, rules=__doc__)


@hookimpl
def tablekit_decks() -> list[tk.Deck]:
    return [tk.Deck([Card(str(n), points=n) for n in range(1, 7)], "lots")]


@hookimpl
def tablekit_zones(options: Options) -> list[tk.Zone | tk.Counter]:
    return [
        tk.Zone("lots"),
        tk.Zone("lot", seen_by=EVERYONE),
        tk.Zone("gone", seen_by=EVERYONE, layout=tk.FAN, label="past lots"),
        tk.Counter("coins", options.coins, per=SEAT),
        tk.Counter("bid", None, per=SEAT, seen_by=OWNER, values=affordable),
    ]


def affordable(table: Table, seat: int) -> range:
    return range(table.counters["coins", seat] + 1)


def shuffle(table: Table) -> None:
    table.shuffle(table["lots"])


def offer(table: Table) -> None:
    (lot,) = table.draw(table["lots"], table["lot"])
    table.announce("A lot worth {lot} came up", lot=lot)


@action(coins=tk.Number(0, lambda options: options.coins), says="{seat} sealed a bid of {coins}")
def bid(table: Table, seat: int, coins: int) -> None:
    """Seal a bid."""
    table.counters["bid", seat] = coins


def sell(table: Table) -> None:
    bids = [table.counters["bid", seat] for seat in table.seats]
    for seat in table.seats:
        table.announce("{seat} bid {coins}", seat=seat, coins=bids[seat])
        table.counters.reset(("bid", seat))
    for buyer in table.best(bids, share=False).winners:
        table.counters["coins", buyer] -= bids[buyer]
        table.score(buyer, table["lot"][0].points)
    table.move(table["lot"], table["gone"])


@hookimpl
def tablekit_phases() -> list[tk.Phase | tk.Step]:
    return [
        tk.Step(shuffle),
        tk.Step(offer),
        tk.Phase("bid", [bid], who=EVERYONE),
        tk.Step(sell, then="offer"),
    ]


@rule(bid, "you cannot bid more than you have")
def can_pay(table: Table, seat: int, coins: int) -> bool:
    return coins in affordable(table, seat)


def outcome(table: Table) -> tk.Result | None:
    return None if table["lots"] or table["lot"] else table.best()


@hookimpl
def tablekit_win_condition() -> tk.WinCondition:
    return outcome
