"""`tablekit train`, its file, and the bot `trained`."""

import json
import os
import pickle
import signal
import subprocess
from functools import cache
from itertools import count
from pathlib import Path

import numpy as np
import pytest
from msgspec import structs

import tablekit as tk
from tablekit.bots.network.file import encoded, read_learnt, write_learnt
from tablekit.bots.network.policy import Policy
from tablekit.bots.network.shelf import shelved
from tablekit.bots.network.trained import Trained
from tablekit.bots.roster import bot_named
from tablekit.cli.app import app_for
from tablekit.files.disk import stamp_of
from tablekit.lab.training import survey
from tablekit.lab.training.learners import Learner
from tablekit.lab.training.run import Training
from tests.driving import COMMAND, run

MARKET = Path(__file__).with_name("market.py")
FORMATS = Path(__file__).parents[1] / "bots" / "formats"


@cache
def learnt():
    training = Training(tk.load(MARKET), matches=1_500, seed=1)
    training.run()
    return training.learnt


def train(*words):
    words = ["train", "--jobs", "1", "--seed", "1", *map(str, words)]
    app_for(words)(words, standalone_mode=False)


def openings(game, bot):
    return [str(tk.suggest(game.start(seed), 0, bot, seed)) for seed in range(20)]


def test_it_learns_what_pays_off_only_at_the_end():
    assert openings(tk.load(MARKET), Trained(learnt())).count("take Dragon") >= 18


def test_it_still_plays_and_trains_on_after_the_cards_and_seats_change():
    edited = tk.load(MARKET, seats=3, options={"extra": "Page"})
    assert openings(edited, Trained(learnt())).count("take Dragon") >= 18
    training = Training(edited, learnt(), matches=10, seed=2)
    training.run()
    assert openings(edited, Trained(training.learnt)).count("take Dragon") >= 18
    assert "take card|card=Page" in training.learnt.terms
    assert training.learnt.matches >= 1_510


def test_a_trained_bot_travels_without_its_file():
    game, bot = tk.load(MARKET), Trained(learnt())
    assert openings(game, pickle.loads(pickle.dumps(bot))) == openings(game, bot)


def test_a_file_is_read_once_until_it_changes(tmp_path):
    game, name = tk.load(MARKET), f"trained:{(path := tmp_path / 'mine.bot')}"
    write_learnt(path, learnt())
    assert bot_named(game, name) is bot_named(game, name)
    write_learnt(path, structs.replace(learnt(), matches=7))
    assert bot_named(game, name).learnt.matches == 7


def test_a_file_that_is_replaced_by_one_of_its_size_and_time_has_another_stamp(tmp_path):
    path, stamps = tmp_path / "mine.bot", []
    for _ in range(2):
        write_learnt(path, learnt())
        os.utime(path, (0, 0))
        stamps.append(stamp_of(path))
    assert stamps[0] != stamps[1]


@pytest.mark.parametrize("path", sorted(FORMATS.glob("*.bot")), ids=lambda path: path.name)
def test_a_file_of_every_format_still_plays_as_it_learnt(path):
    assert openings(tk.load(MARKET), f"trained:{path}").count("take Dragon") >= 18


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:5_000], "damaged or cut short"),
        (lambda text: text.replace(b"Dragon", b"Wyvern"), "checksum"),
        (lambda text: text.replace(b'"format":1', b'"format":9'), "a newer tablekit"),
        (lambda text: text.replace(b'"terms":[', b'"terms":[1,'), "damaged"),
        (lambda _: pickle.dumps({"weights": 1}), "not made by `tablekit train`"),
        (lambda _: b"[" * 100_000, "not made by"),
        (lambda _: b"", "not made by"),
        (lambda _: encoded(structs.replace(learnt(), terms=("one",))), "do not fit"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(spoil, cause, tmp_path):
    (path := tmp_path / "my.bot").write_bytes(spoil(encoded(learnt())))
    with pytest.raises(tk.BadInput, match=cause):
        openings(tk.load(MARKET), f"trained:{path}")


def test_a_file_for_another_game_or_none_at_all_is_refused(tmp_path):
    write_learnt(path := tmp_path / "my.bot", learnt())
    with pytest.raises(tk.BadInput, match="trained on 'market', not 'goofspiel'"):
        openings(tk.load("goofspiel"), f"trained:{path}")
    with pytest.raises(tk.BadInput, match="run: tablekit train old-maid"):
        openings(tk.load("old-maid"), "trained")


def test_a_file_that_an_editor_has_laid_out_afresh_still_reads(tmp_path):
    text = json.dumps(json.loads(encoded(learnt())), indent=2, sort_keys=True)
    (path := tmp_path / "my.bot").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert read_learnt(path, tk.load(MARKET)).weights == learnt().weights


def test_the_gradient_is_the_slope_of_the_loss():
    game, rng = tk.load(MARKET), np.random.default_rng(0)
    policy = Policy(game, learnt())
    network, asked = policy.network, survey.Survey.of(game, 0).asked[:12]
    decisions = policy.decisions(policy.encode(asked))

    def loss():
        judged = network.judge(decisions)
        return float(judged.values.sum() - judged.log_odds[decisions.starts].sum())

    judged = network.judge(decisions)
    scores = np.exp(judged.log_odds)
    scores[decisions.starts] -= 1
    slope, start = network.gradient(decisions, judged, np.ones(12, np.float32), scores), 0
    for name, weights in network.weights.items():
        own = slope[start : (start := start + weights.size)].reshape(weights.shape)
        way = own * rng.uniform(0, 1, own.shape).astype(np.float32)
        step = 0.01 * way / (way * own).sum()
        weights += step
        higher = loss()
        weights -= 2 * step
        assert higher - loss() == pytest.approx(0.02, rel=0.1), name
        weights += step


def test_the_command_trains_on_two_cores_goes_on_and_its_bot_simulates(tmp_path):
    out = tmp_path / "a rather long name for a trained bot's file.bot"
    words = ("train", MARKET, "--matches", 500, "--out", out, "--seed", 1)
    first = run(*words, "--jobs", 2)
    assert "from nothing" in first.stdout and "against random" in first.stdout, first.stderr
    assert "expect little" not in first.stdout
    assert "going on after 5" in run(*words, "--jobs", 1).stdout
    players = f"trained:{out},random"
    done = run("simulate", MARKET, "--players", players, "--games", 50, "--jobs", 2, "--json")
    assert json.loads(done.stdout)["players"][0]["win_rate"] > 0.75
    assert "use --players trained" in run("simulate", MARKET, "--games", 2, "--jobs", 1).stdout
    assert openings(tk.load(MARKET), "trained") == openings(tk.load(MARKET), f"trained:{out}")


@pytest.fixture
def shelf():
    """Where the user's own bot is, which has been trained well."""
    (path := shelved(tk.load(MARKET))).parent.mkdir(parents=True)
    write_learnt(path, learnt())
    return path


@pytest.mark.parametrize("flags", [[], ["--fresh"], ["--seats", 2, "--set", "extra=Page"]])
def test_a_trial_in_a_file_of_its_own_leaves_the_users_bot_alone(shelf, flags, tmp_path):
    before = shelf.read_bytes()
    train(MARKET, "--matches", 5, "--out", tmp_path / "try.bot", *flags)
    assert [path.read_bytes() for path in shelf.parent.iterdir()] == [before]


def test_a_fresh_start_keeps_a_copy_of_the_old_bot_and_says_where(shelf, capsys):
    before = shelf.read_bytes()
    train(MARKET, "--matches", 5, "--fresh")
    (copy,) = shelf.parent.glob("*/*.bot")
    assert copy.read_bytes() == before != shelf.read_bytes()
    assert f"trained:{copy}" in capsys.readouterr().out


def test_a_run_that_ends_clearly_worse_is_not_kept(shelf, monkeypatch, capsys):
    def unlearn(self, weights, *_):
        return np.zeros_like(weights), next(matches)

    before, matches = shelf.read_bytes(), count(100, 100)
    monkeypatch.setattr(Learner, "learn", unlearn)
    train(MARKET, "--matches", 20_000)
    assert "was not kept" in capsys.readouterr().out
    assert shelf.read_bytes() == before


def test_a_bot_that_has_hardly_played_comes_with_a_warning(capsys):
    train(MARKET, "--matches", 5)
    assert "expect little" in capsys.readouterr().out


def test_ctrl_c_keeps_what_has_been_learnt(tmp_path):
    words = ["train", MARKET, "--matches", "8000", "--jobs", "1", "--out", tmp_path / "my.bot"]
    with subprocess.Popen([*COMMAND, *words], stdout=subprocess.PIPE, text=True) as process:
        next(line for line in process.stdout if "against random" in line)
        process.send_signal(signal.SIGINT)
        assert "The bot so far is in" in process.stdout.read()
    assert process.returncode == 130
    assert 2_000 <= read_learnt(tmp_path / "my.bot", tk.load(MARKET)).matches < 8_000


def test_training_never_replaces_another_kind_of_file(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    done = run("train", MARKET, "--out", notes, "--fresh")
    assert done.returncode == 2 and "not made by" in done.stderr
    assert notes.read_text() == "mine"
