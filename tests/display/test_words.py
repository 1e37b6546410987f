"""What every table says about a view."""

import tablekit as tk
from tablekit import CardIn, Phase, Step, action, rule
from tablekit.display.controls import controls_of
from tablekit.display.faces import Cast
from tests.driving import played
from tests.sketch import deal, lay, sketch


def test_a_counter_that_holds_a_seat_reads_as_a_name():
    game = tk.load(sketch(more_zones=[tk.Counter("dealer", 1, holds=tk.SEAT)]))
    assert "dealer: Bo" in tk.describe(game.start(1).view(0), ["Ann", "Bo"])


def test_nothing_fits_is_said_of_cards_and_not_of_an_action_that_is_closed():
    def prompt(test):
        actions = [action(name, card=CardIn("hand"))(lay) for name in ("lay", "drop")]
        hooks = {"phases": [Step(deal), Phase("play", actions)], "rules": [rule("lay", "no")(test)]}
        game = tk.load(sketch(**hooks))
        return controls_of(game.start(1), 0, Cast.of(game)).prompt

    assert prompt(lambda table, seat, card: False) == "Nothing fits: drop."
    assert prompt(lambda table, seat: False) == "Drop."


def test_describe_tells_all_that_is_new_but_only_the_end_of_a_whole_log():
    match = played(tk.load("hearts", options={"passing": "none"}).start(1), 20)
    assert tk.describe(match.view(0, since=1)).count(" played ") == 20
    assert 0 < tk.describe(match.view(0)).count(" played ") <= 8


def test_rolls_that_were_rolled_again_are_not_told():
    game = tk.load("compatibility", options={"topics": ["Home"]})
    assert not any("die came up" in tk.describe(game.start(seed).view(0)) for seed in range(5))
