import json

import pytest

import tablekit as tk
from tablekit import Auction, Phase, Step, action
from tablekit.testing import check
from tests.sketch import sketch


def selling(**how):
    @action(price=tk.Number(1, 9))
    def bid(table, seat, price):
        Auction(table).bid(seat, price)

    pass_ = action("pass")(lambda table, seat: Auction(table).pass_(seat))
    higher = tk.rule(bid, "too low", narrows=True)(lambda t, s, bids: Auction(t).above(bids))

    def begin(table):
        Auction(table).open(1, **how)

    def outcome(table):
        auction = Auction(table)
        if auction.is_over:
            table.announce("{calls}", calls=[f"{seat}:{call}" for seat, call in auction.history()])
            return tk.Result([] if auction.bidder is None else [auction.bidder])
        return None

    return sketch(
        game=tk.About("sketch", seats=3),
        more_zones=Auction.counters(),
        phases=[Step(begin), Phase("bid", [bid, pass_])],
        rules=[higher],
        win_condition=outcome,
    )


@pytest.mark.parametrize(
    ("is_final", "history", "winners"),
    [
        (False, "1:pass 2:pass 0:pass", ()),
        (False, "1:pass 2:2 0:3 1:4 2:pass 0:pass", (1,)),
        (True, "1:pass 2:2 0:3 2:4 0:5 2:pass", (0,)),
    ],
)
def test_it_ends_when_all_but_the_highest_bidder_have_passed(is_final, history, winners):
    match = tk.load(selling(passing_is_final=is_final)).start(0)
    for seat, call in (each.split(":") for each in history.split()):
        match.play(int(seat), call if call == "pass" else f"bid {call}")
    assert match.result.winners == winners
    assert match.view(0).log[-1]["values"]["calls"] == history.split()


def test_each_seats_calls_are_a_list_that_everyone_sees():
    match = tk.load(selling()).start(0)
    match.play(1, "bid 3")
    assert match.legal_moves(2)[0] == "bid 4"
    view = match.view(None)
    assert view.counters.every("calls") == [(), (3,), ()]
    assert json.loads(json.dumps(view.to_dict())) == view.to_dict()


def called(*moves):
    match = tk.load("bridge").start(1)
    for move in moves:
        match.play(match.to_act[0], move)
    return match


def test_a_view_has_the_history_too():
    auction = Auction(called("pass", "bid 1H", "double").view(None))
    assert [*auction.history()] == [(0, "pass"), (1, "1H"), (2, "double")]
    assert (auction.high_bid, auction.bidder, auction.is_over) == ("1H", 1, False)


def test_the_calls_are_a_table_that_begins_with_whoever_opened():
    match = called(*["pass"] * 4, "bid 1D", "pass", "bid 1NT", "double", "bid 2S")
    text = tk.describe(match.view(0), ["Ann", "Bo", "Cy", "Di"])
    assert "\nBo  Cy    Di   Ann\n1♦  pass  1NT  double\n2♠\n" in text
    assert "Bo bid 2♠" in text


def test_a_game_with_an_auction_passes_the_checks():
    check(selling(passing_is_final=True), matches=3)
