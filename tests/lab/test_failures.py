import shlex

import attrs
import pytest

import tablekit
from tablekit.core.internal import rulebook
from tablekit.lab.reports.figures import figures
from tablekit.lab.reports.page import page
from tablekit.lab.reports.printing import report_text
from tablekit.lab.simulation import failures
from tablekit.lab.simulation.crews import local_crew
from tablekit.lab.simulation.running import HOPELESS, Run
from tests.driving import run
from tests.lab.trials import RIGGED, planned, rows_of, simulate, simulated


def test_a_match_that_raises_is_saved_reported_and_left_out_of_the_figures(home):
    data = figures(simulated(games=40, fault="raise"))
    (cause,) = data["failures"]
    assert data["games"] + data["failed"] == 40
    assert cause["matches"] == data["failed"] == len(list(home.glob("failures/*"))) > 1
    assert "rigged.py, line" in cause["error"] and "ValueError: seat" in cause["error"]

    match = tablekit.resume(cause["save"], game=RIGGED)
    (seat,) = match.to_act
    assert (match.seed, len(match.history)) == (cause["seed"], 1)
    with pytest.raises(tablekit.GameError, match="dropped"):
        match.play(seat, match.legal_moves(seat)[0])


def test_a_deal_that_raises_is_reported_with_its_seed():
    (cause,) = figures(simulated(games=20, fault="set-up"))["failures"]
    with pytest.raises(tablekit.GameError, match="a bad deal"):
        tablekit.load(RIGGED, options={"fault": "set-up"}).start(cause["seed"])


def test_a_match_that_never_ends_is_stopped_and_saved():
    (cause,) = figures(simulated(games=20, fault="endless", max_moves=30))["failures"]
    assert cause["endless"] and "30 moves" in cause["error"]
    assert len(tablekit.resume(cause["save"], game=RIGGED).history) == 30


def test_a_match_that_ends_on_the_last_move_allowed_has_not_failed():
    assert figures(simulated(games=5, max_moves=2))["games"] == 5


def test_an_endless_loop_in_a_games_code_is_broken_into_and_its_function_named():
    trial = Run(attrs.evolve(planned(games=1, fault="loop", one_in=1).plan, max_seconds=1))
    with local_crew(1) as crew:
        trial.play(crew)
    (cause,) = figures(trial)["failures"]
    assert cause["endless"] and "rigged.py, line" in cause["error"]


def test_a_game_that_always_fails_is_given_up_on_and_still_reported():
    trial = simulated(games=10_000, fault="raise", one_in=1)
    data = figures(trial)
    assert (data["games"], data["failed"], data["seats"][0]["win_rate"]) == (0, HOPELESS, None)
    assert "all failed" in report_text(trial, []) and "all failed" in page(trial)


def test_a_sweep_goes_on_past_a_setting_that_always_fails():
    trial = simulated(games=30, one_in=1, sweep=[{"fault": "raise"}, {"fault": "none"}])
    assert [tally.games for tally in trial.tallies] == [0, 30]
    assert "with fault=raise" in report_text(trial, []) and "No match finished" in page(trial)


def test_saves_are_capped_but_a_new_cause_is_always_saved(home, monkeypatch):
    monkeypatch.setattr(failures, "MOST_SAVES", 1)
    trial = simulated(games=40, sweep=[{"fault": "raise"}, {"fault": "set-up"}])
    assert set(home.glob("failures/*")) == {cause.save for cause in trial.failures.causes.values()}
    assert len(trial.failures.causes) == 2 < trial.failures.count


def test_a_failure_that_cannot_be_saved_is_still_reported(home):
    (home / "failures").write_text("in the way")
    assert "could not be saved" in report_text(simulated(games=20, fault="raise"), [])


def test_the_command_exits_1_and_prints_a_replay_command_that_works(tmp_path):
    words = ("--set", "fault=raise", "--players", "random,random", "--csv", tmp_path / "m.csv")
    done = simulate(RIGGED, "--games", 20, "--seed", 1, *words, code=1)
    (command,) = [line for line in done.stdout.splitlines() if "tablekit replay" in line]
    arguments = shlex.split(command.partition("tablekit replay")[2], posix=False)
    replayed = run("replay", *[word.strip('"') for word in arguments])
    assert replayed.returncode == 0 and "Move 1" in replayed.stdout
    failed = [row for row in rows_of(tmp_path / "m.csv") if row["outcome"] == "error"]
    assert f"seed {failed[0]['seed']}" in done.stdout and "ValueError" in failed[0]["error"]
    assert run("resume").returncode == 2  # It is not taken for a match of the user's own.


def test_a_worker_that_dies_ends_the_run_with_a_short_error():
    done = simulate(RIGGED, "--set", "fault=crash", "--games", 100, "--jobs", 2, code=1)
    assert "a worker died" in done.stderr


def test_a_failure_in_a_sweep_of_a_trait_replays_with_the_changed_card(home, tmp_path):
    sweep = ("--sweep", "card.Scholar.cost=0,1", "--max-moves", 6, "--players", "random,random")
    simulate("river-market", "--games", 2, *sweep, code=1)
    saves = sorted(home.glob("failures/*-2.jsonl"))
    match = tablekit.resume(saves[0])
    tablekit.save(match, again := tmp_path / "again.jsonl")
    for each in (match, tablekit.resume(again)):
        assert len(each.history) == 6 and rulebook(each.game).named["Scholar"].cost == 1
    assert run("replay", saves[0]).returncode == 0

    again.write_text(again.read_text().replace('{"cost": 1}', '{"photo": "x"}'))
    with pytest.raises(tablekit.BadInput, match="Scholar cannot have the traits"):
        tablekit.resume(again)
