"""What a module defines is in force when no hook lists it, and old saves replay as they did."""

import io
import json
import pickle
from pathlib import Path

import pytest

import tablekit as tk
from tablekit.core.internal import unlisted_of
from tests.driving import played, run

EARLIER = Path(__file__).with_name("earlier")
GAME = EARLIER / "forgetful.py"
NO_RULES = "@tk.hookimpl\ndef tablekit_rules():\n    return []\n"


@pytest.fixture
def variant(tmp_path):
    def write(more="", name="game.py", old="", new=""):
        (tmp_path / name).write_text(GAME.read_text().replace(old, new) + more)
        return tmp_path / name

    return write


def refusal(match, move):
    with pytest.raises(tk.IllegalMove) as refused:
        match.play(match.to_act[0], move)
    return refused.value.rule


def test_rules_and_triggers_need_no_hook():
    match = tk.load(GAME).start(3)
    assert len(match.legal_moves(0)) == 1
    assert sum(played(match).scores) == 21


def test_rules_are_tried_in_the_order_of_the_source(variant):
    game = variant("@tk.rule(lay, 'no')\ndef a_later_one(table, seat, card):\n    return False\n")
    match = tk.load(game).start(3)
    low, _, high = sorted(card.name for card in match.view(0)["hand", 0])
    assert [refusal(match, f"lay {card}") for card in (high, low)] == ["lowest", "a_later_one"]


def test_an_action_in_no_phase_can_be_asked_for(variant):
    asks = "@tk.action()\ndef cheer(table, seat): ...\n"
    asks += "@tk.on_enter('pile')\nasync def applause(table):\n    await table.ask(1, cheer)\n"
    assert played(tk.load(variant(asks)).start(3), 1).legal_moves(1) == ("cheer",)


def test_an_action_for_other_options_is_not_taken_for_a_question():
    assert not any(move.action == "transfer" for move in tk.load("durak").all_moves())


def test_a_house_rule_needs_no_hook_either(tmp_path):
    (tmp_path / "ours.py").write_text(
        "import tablekit as tk\n@tk.hookimpl\ndef tablekit_house_rule():\n"
        "    return tk.HouseRule('ours', game='forgetful', drops=['lowest'])\n"
        "@tk.rule('lay', 'no')\ndef never(table, seat):\n    return False\n"
    )
    match = tk.load(GAME, house_rules=[tmp_path / "ours.py"]).start(3)
    assert {refusal(match, f"lay {card}") for card in match.view(0)["hand", 0]} == {"never"}


def test_a_rule_for_an_action_that_the_options_leave_out_is_idle(variant):
    more = "@tk.action()\ndef skip(table, seat): ...\n"
    more += "@tk.rule(skip, 'no')\ndef never(table, seat):\n    return False\n"
    game = tk.load(variant(more, old="[lay])", new="[lay, skip][:1])"))
    assert played(game.start(3)).result and not unlisted_of(game).warnings


def test_a_rule_from_another_module_must_be_listed(variant):
    variant(name="other.py")
    game = tk.load(variant("from other import lowest\n"))
    assert len(game.start(3).legal_moves(0)) == 3
    assert "the rule lowest is not in force" in unlisted_of(game).warnings[0]


@pytest.mark.parametrize(
    "command", [["play", "--players", "random,random"], ["simulate", "--games", 2]]
)
def test_commands_warn_of_a_rule_that_the_hook_leaves_out(variant, command):
    done = run(command[0], variant(NO_RULES), *command[1:])
    assert done.returncode == 0
    assert "line 33, in lowest: the rule lowest is not in force" in done.stderr


def test_commands_warn_of_a_slip_that_check_would_find(variant):
    game = variant(old="table.score(source.owner, card.number)", new="table.reverse")
    done = run("play", game, "--players", "random,random")
    assert (done.returncode, "in count: this line does nothing" in done.stderr) == (0, True)


def test_a_rule_that_the_hook_lists_for_other_options_is_no_slip(variant):
    game = variant(NO_RULES.replace("[]", "STRICT[:0]") + "STRICT = [lowest]")
    assert not unlisted_of(tk.load(game)).warnings


class TestFilesBesideTheGame:
    BOTS = "import tablekit as tk\n@tk.hookimpl\ndef tablekit_bots():\n"
    BOTS += "    return tk.Bots(score=lambda table, seat: 0.25)\n"

    def test_their_hooks_need_no_import_and_travel_with_it(self, variant, tmp_path):
        (tmp_path / "bots.py").write_text(self.BOTS)
        packed = pickle.dumps(tk.load(variant()))
        (tmp_path / "bots.py").unlink()
        assert pickle.loads(packed).start(1).evaluate(0) == 0.25

    def test_a_script_of_such_a_name_is_not_run(self, variant, tmp_path):
        (tmp_path / "bots.py").write_text("raise SystemExit")
        assert tk.load(variant()).start(1).evaluate(0) is None

    def test_other_games_in_the_folder_do_not_get_them(self, variant, tmp_path):
        (tmp_path / "bots.py").write_text(self.BOTS)
        assert tk.load(variant(name="other.py")).start(1).evaluate(0) is None


class TestSavesFromWhenHooksWereNeeded:
    def test_one_that_broke_an_unlisted_rule_goes_on_without_it(self):
        with pytest.warns(UserWarning, match="without the trigger count and rule lowest"):
            match = tk.resume(EARLIER / "breaks-the-rule.jsonl", GAME)
        tk.save(match, again := io.StringIO())
        again.seek(0)
        for each in match, pickle.loads(pickle.dumps(match)), tk.resume(again, GAME):
            assert (len(each.history), len(each.legal_moves(0)), each.scores) == (2, 2, (0, 0))

    def test_an_unlisted_trigger_does_not_change_its_scores(self):
        with pytest.warns(UserWarning, match="without the trigger count,"):
            assert tk.resume(EARLIER / "keeps-the-rule.jsonl", GAME).scores == (0, 0)

    def test_one_replays_after_its_game_has_dropped_the_hooks(self):
        assert sum(tk.resume(EARLIER / "had-the-hooks.jsonl", GAME).scores) == 21

    def test_a_move_that_a_bundled_game_forbids_is_still_refused(self):
        match = tk.load("crazy-eights").start(1)
        tk.save(match, file := io.StringIO())
        header = json.loads(file.getvalue())
        del header["ignores"]
        entry = {"seat": match.to_act[0], "move": min(match.refused_moves(match.to_act[0]))}
        with pytest.raises(tk.BadInput, match="damaged at line 2"):
            tk.resume(io.StringIO(f"{json.dumps(header)}\n{json.dumps(entry)}\n"))
