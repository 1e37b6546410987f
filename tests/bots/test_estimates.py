from math import comb, isnan
from random import Random

import pytest

from tablekit.bots.estimates import Mean, Regression, Wins, chance_apart
from tablekit.lab.reports.wording import percent


def mean_of(*values):
    return Mean.of(values)


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (0, 0, (0, 1))],
)
def test_a_rate_has_wilsons_interval(wins, games, interval):
    rate = mean_of(*[1] * wins, *[0] * (games - wins))
    assert rate.interval == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(("count", "t"), [(6, 2.571), (10, 2.262), (30, 2.045), (1000, 1.962)])
def test_a_means_margin_is_students(count, t):
    mean = mean_of(*[-1, 1] * (count // 2))
    assert mean.margin == pytest.approx(t / (count - 1) ** 0.5, rel=0.005)


def test_a_few_matches_give_no_margin():
    assert isnan(mean_of(1, 2, 3).margin)


@pytest.mark.parametrize("games", [3, 10, 40, 200])
@pytest.mark.parametrize("seats", [2, 4, 8])
@pytest.mark.parametrize("allowance", [0.01, 0.0001])
def test_luck_raises_an_alarm_no_more_often_than_is_allowed(games, seats, allowance):
    par, alarms = 1 / seats, 0
    for won in range(games + 1):
        wins = Wins()
        for number in range(games):
            wins.add(number < won, par, par * (1 - par))
        if wins.chance < allowance:
            alarms += comb(games, won) * par**won * (1 - par) ** (games - won)
    assert alarms <= allowance


def test_fifty_five_percent_of_a_thousand_is_more_than_luck():
    wins = Wins()
    for number in range(1000):
        wins.add(number < 550, 0.5, 0.25)
    assert wins.chance < 0.01


def test_two_means_are_told_apart_only_with_enough_matches():
    assert chance_apart(mean_of(1, 1), mean_of(9, 9)) > 0.05
    assert chance_apart(mean_of(*[1] * 20), mean_of(*[9] * 20)) < 1e-6
    assert chance_apart(mean_of(*[4] * 20), mean_of(*[4] * 20)) == 1


def test_rounding_never_says_never_or_always():
    assert [percent(s) for s in (0, 0.001, 0.56, 0.999, 1)] == ["0%", "<1%", "56%", ">99%", "100%"]


def test_a_regression_finds_each_effect_and_leaves_one_with_little_evidence_small():
    rng, regression = Random(1), Regression(shrink=5)
    regression.add({"rare": 1}, 110)
    for _ in range(400):
        a, b = rng.randrange(6), rng.randrange(6)
        regression.add({"a": a, "b": a + b}, 100 + 2 * a - (a + b))
        regression.refine()
    found = [regression.of({name: 1}) for name in ("a", "b", "rare")]
    assert found == pytest.approx([2, -1, 10 / 6], abs=0.05)
