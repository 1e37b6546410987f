import json
import os
import signal
import subprocess

import psutil
import pytest

from tablekit.cli import simulating
from tablekit.loading.scaffold import scaffold
from tests.driving import COMMAND, run_here
from tests.lab.trials import RIGGED, rows_of, simulate, simulate_json

posix_only = pytest.mark.skipif(os.name != "posix", reason="sends a terminal's signals")


@pytest.fixture
def command():
    """Runs the command in this process, and gives its code, output and errors."""

    def call(*words):
        done = run_here("simulate", "--jobs", 1, *words)
        return done.returncode, done.stdout, done.stderr

    return call


def test_the_json_has_the_keys_that_scripts_rely_on():
    data = simulate_json("couch-skeletons", "--players", "greedy,random", "--games", 10)
    assert set(data) == {
        *("game", "house_rules", "options", "seed", "interrupted", "games", "draws", "decisions"),
        *("failed", "failures", "players", "seats", "first", "length", "choices", "actions"),
        *("cards", "findings"),
    }
    assert [player["name"] for player in data["players"]] == ["greedy", "random"]
    assert set(data["players"][0]) == {"name", "win_rate", "interval", "mean_score"}
    assert all(s["interval"][0] <= s["win_rate"] <= s["interval"][1] for s in data["seats"])


def test_a_bare_run_stops_when_its_time_is_up_and_says_how_to_repeat_it(command, monkeypatch):
    monkeypatch.setattr(simulating, "USUAL_SECONDS", -1)
    code, out, _ = command(RIGGED)
    assert code == 0 and "Rigged: 2 matches" in out and "greedy plays every seat" in out
    report, hints = out.split("That is as many")
    again = command(RIGGED, *report.partition("use ")[2].split()[:4])[1]
    assert again.startswith(report) and "--players greedy,random" in hints


def test_a_seeded_run_does_not_look_at_the_clock(command, monkeypatch):
    monkeypatch.setattr(simulating, "USUAL_SECONDS", -1)
    monkeypatch.setattr(simulating, "USUAL_GAMES", 12)
    assert json.loads(command(RIGGED, "--seed", 0, "--json")[1])["games"] == 12


def test_a_games_own_bot_fills_the_seats_left_over(command):
    out = command("compatibility", "--players=random", "--set=rounds=1", "--games=1", "--json")[1]
    assert [player["name"] for player in json.loads(out)["players"]] == ["random", "associate"]


def test_sweeps_combine_and_may_count_seats_and_hold_commas(command, tmp_path):
    sweeps = ("--sweep", "seats=2,3", "--sweep", "ace=A,1;Å", "--csv", tmp_path / "m.csv")
    data = json.loads(command(RIGGED, *sweeps, "--games", 3, "--json")[1])
    assert [(len(each["seats"]), each["options"]["ace"]) for each in data["sweep"]] == [
        (2, "A,1"),
        (2, "Å"),
        (3, "A,1"),
        (3, "Å"),
    ]
    rows = rows_of(tmp_path / "m.csv")
    assert [row["set_ace"] for row in rows] == ["A,1", "Å"] * 6
    assert (rows[0]["p3_player"], rows[2]["p3_player"]) == ("", "greedy 3")
    assert (tmp_path / "m.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_the_csv_has_a_row_a_match_that_agrees_with_the_figures(command, tmp_path):
    words = ("--players", "greedy,random", "--games", 30, "--csv", tmp_path / "m.csv", "--json")
    data, rows = json.loads(command(RIGGED, *words)[1]), rows_of(tmp_path / "m.csv")
    assert (tmp_path / "m.csv").read_text().partition("\n")[0] == (
        "match,seed,outcome,moves,first,p1_player,p1_won,p1_score,p2_player,p2_won,p2_score,error"
    )
    assert [row["match"] for row in rows] == [str(number) for number in range(1, 31)]
    winners = [row["p1_player" if row["p1_won"] == "1" else "p2_player"] for row in rows]
    assert winners.count("greedy") / 30 == data["players"][0]["win_rate"]
    assert sum(row[f"{row['first']}_won"] == "1" for row in rows) / 30 == data["first"]["win_rate"]
    assert {row["p1_score"] for row in rows} == {"3", "-1"}


def test_text_is_never_a_formula_in_the_csv(command, tmp_path):
    sweep = "ace==1+1;@SUM(A1);+A1;-A1;-1"
    command(RIGGED, "--sweep", sweep, "--games", 1, "--csv", tmp_path / "m.csv")
    cells = [row["set_ace"] for row in rows_of(tmp_path / "m.csv")]
    assert cells == ["'=1+1", "'@SUM(A1)", "'+A1", "'-A1", "-1"]


def test_text_is_never_markup_or_a_control_code_in_the_terminal(command):
    out = command(RIGGED, "--set", "ace=[red]:smile:\x1b[2J", "--games", 20)[1]
    assert "[red]:smile:?[2J" in out and "\x1b" not in out


def test_a_terminal_without_unicode_gets_a_report_that_it_can_show():
    out = simulate(RIGGED, "--games", 20, PYTHONIOENCODING="ascii").stdout
    assert "+/-" in out and "?" not in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--players", "Ann,random"], "only bots"),
        (["--players", "gredy,random"], "'greedy'"),
        (["--sweep", "rounds=1,many"], "'many'"),
        (["--sweep", "ronds=1,2"], "'rounds'"),
        (["--sweep", "rounds"], "KEY=A,B,C"),
        (["--sweep", "rounds=1,1"], "twice"),
        (["--sweep", "rounds=1,2", "--set", "Rounds=3"], "twice"),
        (["--sweep", "seats=2,x"], "'x'"),
        (["--sweep", "seats=2,9"], "not 9"),
        (["--sweep", f"rounds={','.join(map(str, range(101)))}"], "at most 100"),
        (["--games", "0"], "--games"),
        (["--jobs", "0"], "--jobs"),
        (["--report", "nowhere/r.html"], "--report"),
        (["--report", "."], "--report"),
        (["--report", "old.csv"], "goes there"),
        (["--report", "mine.py"], "this run reads it"),
        (["--csv", "nowhere/m.csv", "--report", "new.html"], "--csv"),
        (["--scheduler", " "], "an address"),
    ],
)
def test_bad_input_is_refused_in_a_line_with_nothing_played_or_lost(
    command, words, cause, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    before = {"old.csv": "kept", "mine.py": RIGGED.read_text()}
    for name, text in before.items():
        (tmp_path / name).write_text(text)
    code, out, error = command("mine.py", "--set", "fault=chatter", "--csv", "old.csv", *words)
    assert (code, out) == (2, "")
    assert cause in error and len(error.splitlines()) == 1
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == before


def test_the_csv_never_replaces_the_cards_that_the_game_reads(command, tmp_path):
    (tmp_path / "mine.csv").write_text("name,points\nGem,5\nMud,1\n")
    rules = scaffold("mine", tmp_path, tmp_path / "mine.csv")
    (cards,) = rules.parent.glob("*.csv")
    before = cards.read_bytes()
    code, _, error = command(rules, "--games", 1, "--csv", cards)
    assert (code, cards.read_bytes()) == (2, before) and "this run reads it" in error


def test_a_bot_against_random_play_gets_one_verdict(command):
    out = command("couch-skeletons", "--players=greedy,random", "--games=10", "--seed=1")[1]
    assert "How one plays matters: greedy wins 100% and random wins 0%." in out
    assert "No clear difference" not in out and "Against random play" not in out


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full disk")  # noqa: PTH110
@pytest.mark.parametrize("flag", ["--csv", "--report"])
def test_a_full_disk_does_not_lose_the_figures(command, flag):
    code, out, error = command(RIGGED, "--games", 5, flag, "/dev/full")
    assert code == 2 and f"cannot write {flag}" in error and "Rigged: 5 matches" in out


@pytest.mark.parametrize("jobs", [1, 2])
def test_what_a_game_prints_does_not_spoil_the_json(jobs):
    assert simulate_json(RIGGED, "--set=fault=chatter", "--games=4", "--jobs", jobs)["games"] == 4


@pytest.fixture
def endless_run(tmp_path):
    """Starts a run in a terminal's group of its own, and waits until it has counted a match."""
    started = []

    def start(jobs):
        words = f"--set fault=chatter --games 100000000 --seed 1 --json --csv m.csv --jobs {jobs}"
        process = subprocess.Popen(
            [*COMMAND, "simulate", RIGGED, *words.split()],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            cwd=tmp_path,
            start_new_session=True,
        )
        started.append(process)
        for _ in range(100):  # More deals than are ever handed out before the first is counted.
            assert process.stderr.readline()
        return process

    yield start
    for process in started:
        process.kill()
        process.communicate()


@posix_only
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_gives_the_figures_of_the_matches_so_far(jobs, endless_run, command, tmp_path):
    process = endless_run(jobs)
    os.killpg(process.pid, signal.SIGINT)
    out, error = process.communicate(timeout=200)
    so_far = json.loads(out)
    assert process.returncode == 130 and not error.replace("dealt", "").strip()
    assert so_far["games"] == len(rows_of(tmp_path / "m.csv")) > 0
    words = ("--set", "fault=chatter", "--seed", 1, "--games", so_far["games"], "--json")
    assert so_far == {**json.loads(command(RIGGED, *words)[1]), "interrupted": True}


@posix_only
def test_workers_do_not_outlive_a_command_that_is_killed(endless_run):
    process = endless_run(2)
    assert len(psutil.Process(process.pid).children()) >= 2
    process.kill()
    process.communicate(timeout=200)  # The pipes stay open for as long as any worker lives.
