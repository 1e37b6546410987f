"""An error is laid at the right door."""

import pytest

import tablekit as tk
from tablekit.core.hidden.knowledge import Knowledge
from tablekit.testing import check
from tests.sketch import deal, lay, sketch


def test_a_fault_of_ours_says_so_and_keeps_its_traceback(monkeypatch):
    monkeypatch.setattr(Knowledge, "mix", None)
    match = tk.load(sketch()).start(1)
    with pytest.raises(tk.GameError, match="a fault in tablekit, and not in the game") as raised:
        match.sample(0)
    assert 'knowledge.py", line' in str(raised.value)
    assert raised.value.__cause__.__traceback__


def test_check_does_not_count_a_fault_of_ours_against_the_game(monkeypatch):
    monkeypatch.setattr(Knowledge, "mix", None)
    with pytest.raises(tk.GameError, match="a fault in tablekit"):
        check(sketch())


def test_what_we_raise_on_purpose_about_a_game_is_the_games_fault():
    with pytest.raises(tk.GameError, match="must give a Result") as raised:
        tk.load(sketch(win_condition=lambda table: True)).start(1)
    assert "tablekit" not in str(raised.value)


@pytest.mark.parametrize("of", [tk.EVERYONE, None])
def test_a_rule_may_deduce_though_a_seat_chooses_from_several_piles(of):
    def set_up(table):
        table.shuffle(table["deck"])
        table.deal(table["deck"], table.every("hand"), 2)

    play = tk.action("lay", card=tk.CardIn("hand", of=of))(lay)
    hand = tk.Zone("hand", per=tk.SEAT, seen_by=tk.OWNER, slots=0 if of else 2)
    plugin = sketch(
        zones=[tk.Zone("deck"), hand, tk.Zone("pile", seen_by=tk.EVERYONE)],
        phases=[tk.Step(deal if of else set_up), tk.Phase("play", [play])],
        rules=[tk.rule(play, "never", deduce=True)(lambda table, seat, card: True)],
    )
    check(plugin, matches=2)
