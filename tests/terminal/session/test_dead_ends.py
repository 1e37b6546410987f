"""Going on from a lost game of solitaire, and what the record then says."""

import io

import tablekit as tk
from tablekit.core.players import Player
from tablekit.terminal.plain.table import PlainTable
from tablekit.terminal.session import record
from tablekit.terminal.session.sitting import Sitting


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def test_a_dead_end_offers_a_take_back_and_the_same_deal(tmp_path, monkeypatch, capsys):
    sitting = Sitting.begin(tk.load("klondike"), [Player("Ann")], 3, path=tmp_path / "one.jsonl")
    monkeypatch.setattr("sys.stdin", Keyboard("draw\nresign\nundo\nundo\nresign\nagain\nquit\n"))
    PlainTable(sitting).run()
    lines = capsys.readouterr().out.splitlines()
    first, again = (line for line in lines if "The columns showed" in line)
    assert first == again
    (only,) = record.finished("klondike")
    assert only.effort.take_backs == 2


def test_a_save_that_ended_at_a_dead_end_shows_as_lost_and_can_go_on(tmp_path):
    path = tmp_path / "one.jsonl"
    sitting = Sitting.begin(tk.load("klondike"), [Player("Ann")], 3, path=path)
    sitting.play(0, sitting.match.parse(0, "resign"))
    resumed = Sitting.resume(path)
    assert resumed.match.result.winners == ()
    resumed.play(0, None)
    assert tk.resume(path).result is None


def test_a_win_says_how_many_moves_were_taken_back_and_yields_to_one_with_none():
    helped, unaided = (
        record.Effort("", "Ann", True, 52, False, moves, "move", back)
        for moves, back in ((90, 3), (140, 0))
    )
    assert str(helped).endswith("after taking back 3")
    assert unaided.merit > helped.merit
