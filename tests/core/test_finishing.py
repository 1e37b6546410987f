"""A turn that is legal only as a whole."""

from itertools import combinations

import pytest

import tablekit as tk
from tablekit import CardIn, GameError, action, rule
from tablekit.testing import Scenario, check
from tests.sketch import NAMES, deal, sketch


def total(table):
    return sum(card.number for card in table["pile"])


@action(card=CardIn("hand"), again=True)
def lay(table, seat, card):
    table.move(card, table["pile"])


@action(card=CardIn("pile"), again=True)
def lift(table, seat, card):
    table.move(card, table["hand", seat])


@action(again=True)
def draw(table, seat):
    table.draw(table["deck"], table["hand", seat])


@action()
def stop(table, seat):
    table.pass_turn()


@rule(stop, "lay nothing, or cards that make 10")
def makes_ten(table, seat):
    return total(table) in (0, 10)


def tens(*actions, looks_ahead=True, rules=()):
    """A turn is to lay cards that add up to 10."""

    @rule([lay, *actions], "you could not then make 10")
    def leads_on(table, seat, action, *arguments):
        return not looks_ahead or tk.can_finish(table, seat, action, *arguments)

    return sketch(
        phases=[tk.Step(deal), tk.Phase("play", [lay, *actions, stop])],
        rules=[makes_ten, *rules, leads_on],
        more_zones=[tk.Zone("heap", seen_by=tk.EVERYONE, top_only=True)],
        win_condition=lambda table: table.best() if table.turn else None,
    )


def holding(hooks, numbers):
    return Scenario(tk.load(hooks), {"hand:0": [NAMES[n] for n in numbers]})


@pytest.mark.parametrize("hand", [(1, 2, 7, 9), (2, 4, 5, 9), (1, 2, 3, 4, 8), (3, 5, 6, 7)])
def test_a_move_is_allowed_only_if_the_turn_can_be_finished(hand):
    ways = [some for n in range(6) for some in combinations(hand, n) if sum(some) == 10]
    useful = [f"lay {NAMES[n]}" for n in hand if any(n in some for some in ways)]
    assert holding(tens(), hand).legal() == [*useful, "stop"]


def test_a_dead_end_is_refused_with_the_rules_reason_and_leaves_no_trace():
    table = holding(tens(), (1, 2, 7, 9)).play("lay bee")
    before = table.match.view(0)
    assert (table.refusal("lay cat"), table.play("lay cat").refusal("lay jay")) == (
        None,
        "leads_on",
    )
    table.match.take_back(0)
    assert table.match.view(0) == before


def test_moves_that_go_in_a_circle_are_followed_to_a_way_out():
    table = holding(tens(lift), (2, 4, 5)).play("lay cat", "lay eel")
    assert table.legal() == ["lay fox", "lift cat", "lift eel"]


def test_it_does_not_look_past_a_card_that_the_seat_has_not_seen():
    for deck in ("ibis", "ant"):
        zones = {"hand:0": "cat", "deck": deck}
        assert "lay cat" in Scenario(tk.load(tens(draw)), zones, rest="hand:1").legal()


@action(again=True)
def lay_top(table, seat):
    table.move(table["heap"][-1], table["pile"])


@rule(lay_top, "only to begin")
def begins(table, seat):
    return bool(table["heap"]) and not table["pile"]


@rule(lay_top, "the heap is empty")
def has_heap(table, seat):
    return bool(table["heap"])


@pytest.mark.parametrize("heap", ["ibis cat", "ant cat"])
@pytest.mark.parametrize(("top_rule", "refusal"), [(begins, "leads_on"), (has_heap, None)])
def test_it_looks_past_an_uncovered_card_unless_that_could_be_used(heap, top_rule, refusal):
    game = tk.load(tens(lay_top, rules=[top_rule]))
    assert Scenario(game, {"hand:0": "jay", "heap": heap}).refusal("lay-top") == refusal


def test_part_of_a_move_is_refused_with_how_to_write_it():
    @rule(lay, "no")
    def leads_on(table, seat):
        return tk.can_finish(table, seat, lay)

    game = tk.load(sketch(phases=[tk.Step(deal), tk.Phase("play", [lay])], rules=[leads_on]))
    with pytest.raises(GameError, match=r"can_finish\(table, seat, lay, card\)"):
        game.start(1).legal_moves(0)


def test_check_names_it_when_a_seat_is_stuck_in_the_middle_of_its_turn():
    with pytest.raises(AssertionError, match=r"middle of its turn.*tk\.can_finish"):
        check(tens(looks_ahead=False), matches=20)
    check(tens(), matches=20)
