"""The search among others: it bids sanely, and plays for its side."""

import pytest

import tablekit as tk
from tablekit import SEAT, Counter, Phase, Step, action
from tablekit.testing import Scenario
from tests.sketch import sketch


def auction():
    """Two pairs bid on what their two cards add up to. A rival may double the stake."""

    def deal(table):
        table.shuffle(table["deck"])
        table.deal(table["deck"], table.every("hand"), 1)

    def called(table, passes=0):
        table.counters["passes"] = passes
        table.pass_turn()

    @action(total=tk.Number(5, 30))
    def bid(table, seat, total):
        table.counters["bid"], table.counters["bidder"], table.counters["stake"] = total, seat, 1
        called(table)

    @action()
    def double(table, seat):
        table.counters["stake"] = 2
        called(table)

    @action("pass")
    def pass_(table, seat):
        called(table, table.counters["passes"] + 1)

    def outcome(table):
        total, bidder = table.counters["bid"], table.counters["bidder"]
        if table.counters["passes"] < (3 if total else 4):
            return None
        spare = sum(table["hand", s].top.number for s in (0, 1, 2, 3)[bidder % 2 :: 2]) - total
        points = table.counters["stake"] * (total if spare >= 0 else 5 * spare)
        return table.best([points * (seat % 2 == bidder % 2) for seat in table.seats])

    def is_doubled_by_a_rival(table, seat):
        return table.counters["stake"] == 1 and (table.counters["bidder"] - seat) % 2

    return sketch(
        game=tk.About("sketch", seats=4, team_size=2),
        more_zones=[*map(Counter, ("bid", "bidder", "stake", "passes"))],
        phases=[Step(deal), Phase("auction", [bid, double, pass_])],
        rules=[
            tk.rule(bid, "bid more")(lambda table, seat, total: total > table.counters["bid"]),
            tk.rule(double, "double a rival's bid")(is_doubled_by_a_rival),
        ],
        win_condition=outcome,
    )


def test_normal_players_make_most_of_their_bids_and_seldom_all_pass():
    game, points = tk.load(auction()), []
    for match in map(game.start, range(4)):
        while match.to_act:
            match.play(seat := match.to_act[0], tk.suggest(match, seat, "normal", match.seed))
        assert match.view(0).counters["bid"] <= 14
        points.append(sum(match.scores))
    assert sum(each > 0 for each in points) >= 3


@pytest.mark.parametrize("bot", ["greedy", "normal"])
@pytest.mark.parametrize(
    ("about", "partner"),
    [({"team_size": 2}, "p3"), ({"sides": lambda table, seat: "aabb"[seat]}, "p2")],
)
def test_points_that_must_be_given_away_go_to_a_partner(bot, about, partner):
    @action(other=tk.OtherSeat())
    def give(table, seat, other):
        table.score(other, 1)

    game = sketch(
        game=tk.About("sketch", seats=4, **about),
        phases=[Phase("give", [give])],
        win_condition=lambda table: tk.Result([]) if any(table.scores) else None,
    )
    match = tk.load(game).start(1)
    assert {tk.suggest(match, 0, bot, seed) for seed in range(4)} == {f"give {partner}"}


def test_a_partner_is_chosen_for_what_the_side_will_gain_and_not_for_its_points_so_far():
    @action(other=tk.OtherSeat())
    def call(table, seat, other):
        table.counters["side", seat] = table.counters["side", other] = "callers"
        for each in (seat, other):
            table.score(each, other)

    game = sketch(
        game=tk.About("sketch", seats=4, sides=lambda table, seat: table.counters["side", seat]),
        more_zones=[Counter("side", None, per=SEAT)],
        phases=[Phase("call", [call])],
        win_condition=lambda table: tk.Result([]) if table.counters["side", 0] else None,
    )
    match = Scenario(tk.load(game), scores=[0, 50, 0, 0]).match
    assert tk.suggest(match, 0, "normal", 1) == "call p4"
