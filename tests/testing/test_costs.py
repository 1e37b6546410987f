"""`check` tells an author which of their functions makes a game slow."""

import pytest

import tablekit as tk
from tablekit.testing import costs
from tests.driving import played
from tests.sketch import after_laying, deal, sketch


def dawdle(*_):
    return sum(range(20_000))


def verdict(game):
    return costs.dearest_part([played(tk.load(game).start(seed)) for seed in (1, 2)])


def test_a_slow_rule_is_named_with_its_line_and_what_to_do():
    @tk.rule("lay", "never")
    def ponders(table, seat, card):
        return dawdle()

    quick = tk.rule("lay", "never", name="quick")(lambda table, seat, card: True)
    said = verdict(sketch(rules=[quick, ponders]))
    assert "the rule 'ponders', in 2 calls a move" in said
    assert "test_costs.py, line" in said and "narrows=True" in said


def test_a_slow_rule_on_a_set_is_told_of_among():
    lay = tk.action("lay", cards=tk.CardsIn("hand"))(
        lambda table, seat, cards: (table.move(cards, table["pile"]), table.pass_turn())
    )
    slow = tk.rule(lay, "never", name="ponders")(lambda table, seat, cards: dawdle())
    phases = [tk.Step(deal), tk.Phase("play", [lay])]
    ending = lambda table: None if all(table.every("hand")) else table.best()  # noqa: E731
    assert "among=" in verdict(sketch(phases=phases, rules=[slow], win_condition=ending))


def test_a_slow_effect_is_named():
    assert "the effect of 'lay'" in verdict(sketch(after_laying(dawdle)))


@pytest.mark.parametrize("slow", [False, True])
def test_only_a_slow_game_is_told_of(slow, monkeypatch):
    monkeypatch.setattr(costs, "SLOW", 0 if slow else 1)
    assert bool(verdict(sketch(after_laying(dawdle)))) is slow
