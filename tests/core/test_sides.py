"""Sides that play decides, and facts that samples keep to."""

from random import Random

import pytest

import tablekit as tk
from tablekit.bots.standing import lead_of
from tablekit.core.internal import known_side, sides_of, true_piles
from tablekit.testing import CheckFailed, check
from tests.driving import played
from tests.sketch import after_laying, deal, outcome, sketch


def best_seat(table):
    return None if any(table.every("hand")) else tk.Result(table.best().winners)


def one_against_the_rest(outcome=best_seat, **about):
    def side_of(table, seat):
        return "fox" if seat == table.counters["fox"] else "hounds"

    def set_up(table):
        deal(table)
        table.counters["fox"] = table.roll(3) - 1

    about = tk.About("sketch", seats=3, sides=side_of, **about)
    return sketch(game=about, set_up=set_up, more_zones=[tk.Counter("fox")], win_condition=outcome)


def test_a_match_that_is_won_on_points_is_not_shared_with_the_last_hands_partner():
    for seed in range(6):
        result = played(tk.load(one_against_the_rest(outcome)).start(seed)).result
        assert all(result.scores[seat] == max(result.scores) for seat in result.winners)


@pytest.mark.parametrize("seed", range(6))
def test_a_side_wins_together(seed):
    result = played(tk.load(one_against_the_rest()).start(seed)).result
    best = {result.sides[s] for s in range(3) if result.scores[s] == max(result.scores)}
    assert result.winners == tuple(s for s in range(3) if result.sides[s] in best)
    assert sorted(result.to_dict()["sides"]) == ["fox", "hounds", "hounds"]


@pytest.mark.parametrize("is_secret", [False, True])
def test_views_have_the_sides_unless_they_are_secret_and_always_at_the_end(is_secret):
    match = tk.load(one_against_the_rest(secret_sides=is_secret)).start(1)
    assert len(match.view(0).sides) == (0 if is_secret else 3)
    assert len(played(match).view(None).to_dict()["sides"]) == 3


def test_allies_have_the_same_lead():
    match = played(tk.load(one_against_the_rest()).start(1), 3)
    leads = {(side, lead_of(match, seat)) for seat, side in enumerate(match.view(0).sides)}
    assert len(leads) == 2
    assert sum(lead for _, lead in leads) == 0


def test_check_finds_open_sides_that_rest_on_a_hidden_card():
    def side_of(table, seat):
        return str(sum(card.number for card in table["hand", seat]) % 2)

    with pytest.raises(CheckFailed) as failed:
        check(sketch(game=tk.About("sketch", seats=2, sides=side_of)))
    assert failed.value.check == "sample-view"


def lows(match, *keys):
    return sum(card.number < 4 for key in keys for card in true_piles(match)[key])


def affirming_lows(table, *_):
    piles = [table["hand", 1], table["hand", 2]]
    count = sum(card.number < 4 for pile in piles for card in pile)
    table.affirm(piles, count, count, number=[0, 1, 2, 3])


@pytest.mark.parametrize("seed", range(8))
def test_samples_keep_to_what_was_affirmed_while_cards_leave_in_the_open(seed):
    def set_up(table):
        table.shuffle(table["deck"])
        table.deal(table["deck"], table.every("hand"), 2)
        affirming_lows(table)

    match = tk.load(sketch(game=tk.About("sketch", seats=3), set_up=set_up)).start(seed)
    while match.to_act:
        counts = {lows(match.sample(0, each), "hand:1", "hand:2") for each in range(10)}
        assert counts == {lows(match, "hand:1", "hand:2")}
        match.play(seat := match.to_act[0], Random(seed).choice(match.legal_moves(seat)))


def test_a_fact_loosens_when_a_card_arrives_unseen():
    def set_up(table):
        table.shuffle(table["deck"])
        table.move(table.card("ant"), table["hand", 1])
        table.affirm(table["hand", 1], 1, 1, number=[0, 1, 2, 3])
        table.draw(table["deck"], table["hand", 1])
        table.draw(table["deck"], table["hand", 0])

    match = tk.load(sketch(set_up=set_up)).start(1)
    assert {lows(match.sample(0, seed), "hand:1") for seed in range(40)} == {1, 2}


def test_what_is_not_true_cannot_be_affirmed():
    effect = after_laying(lambda table, seat: table.affirm(table["hand", 1], at_least=4))
    with pytest.raises(tk.GameError, match="this is not true"):
        played(tk.load(sketch(effect)).start(1))


def test_a_move_stands_once_it_has_affirmed_something_of_hidden_cards():
    about = tk.About("sketch", seats=3)
    match = played(tk.load(sketch(after_laying(affirming_lows), game=about)).start(1), 1)
    assert not match.open_moves(0)


def told_sides(match, viewer):
    return [known_side(match.view(viewer), seat) for seat in match.game.seating.seats]


def test_sides_that_follow_from_what_all_see_are_told_to_all():
    match = tk.load(one_against_the_rest(secret_sides=True)).start(1)
    assert sorted(told_sides(match, None)) == ["fox", "hounds", "hounds"]
    assert " (fox)" in tk.describe(match.view(None))


def test_a_side_that_follows_from_a_hidden_hand_is_told_to_its_holder_alone():
    def side_of(table, seat):
        return "ants" if table.card("ant") in table["hand", seat] else "others"

    about = tk.About("sketch", seats=3, sides=side_of, secret_sides=True)
    match = tk.load(sketch(game=about)).start(1)
    for seat, side in enumerate(sides_of(match)):
        assert told_sides(match, seat) == [side if each == seat else None for each in range(3)]
