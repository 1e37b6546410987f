"""A search's budget follows what a game's own code does, and owes nothing to the machine."""

from functools import cache

import tablekit as tk
from tablekit.bots.search.effort import calls_a_move
from tests.sketch import sketch


def endless(calls, helper):
    """A game that never ends, whose one rule calls a helper so many times."""
    say = tk.action("say", word=tk.OneOf(range(12)))(lambda table, seat, word: table.pass_turn())
    rule = tk.rule(say, "never")(lambda table, seat: all(map(helper, range(calls))))
    phases = [tk.Phase("talk", [say])]
    return tk.load(sketch(phases=phases, rules=[rule], win_condition=lambda table: None))


def calls_in_a_decision(calls):
    made = []
    game = endless(calls, lambda number: not made.append(number))
    calls_a_move(game)
    made.clear()
    tk.suggest(game.start(1), 0, "normal", 1)
    return len(made)


def test_a_rule_that_does_ten_times_as_much_does_not_make_a_bot_take_much_longer():
    assert calls_in_a_decision(5_000) < 2 * calls_in_a_decision(500)


def test_what_a_game_has_cached_does_not_change_the_price_of_its_moves():
    helper = cache(lambda number: True)
    cold, warm = (calls_a_move(endless(1_000, helper)) for _ in range(2))
    assert cold == warm
