"""Card tests, sweeps of a trait, and what a report says of its own bots."""

from pathlib import Path

import pytest

import tablekit as tk
from tablekit.core.internal import true_counters
from tablekit.lab.simulation.card_edits import edits_of
from tablekit.lab.simulation.steering import had_effect, ways_to_take
from tablekit.loading.card_edits import CardEdits
from tablekit.testing import Scenario
from tests.driving import run
from tests.lab.trials import RIGGED, simulate, simulate_json

MARKET = Path(__file__).with_name("market.py")
TRAINED = f"trained:{Path(__file__).parents[1] / 'bots' / 'formats' / '1.bot'}"


def verdicts(report):
    return {each["card"]: each["verdict"] for each in report["card_tests"] if each["verdict"]}


def test_a_card_that_both_sides_take_is_found_to_decide_the_game(tmp_path):
    page = tmp_path / "report.html"
    words = ("--test-cards", "--games", 60, "--seed", 1, "--report", page)
    report = simulate_json(MARKET, "--players", TRAINED, *words)
    dragon = report["card_tests"][0]
    assert dragon["avoided"]["interval"][1] < 0.2 < dragon["favoured"]["interval"][0]
    assert verdicts(report)["Dragon"] == "decides"
    assert verdicts(report)["Leech"] in ("worthless", "unneeded")
    assert list(verdicts(report).values()).count("decides") == 1
    assert any("`Dragon` decides the game" in each for each in report["findings"])
    assert report["weakness"] is None and report["skill"][0]["interval"][0] > 0.5
    assert 'class="bar"' in page.read_text(encoding="utf-8").partition("Card tests")[2]


@pytest.mark.parametrize(("winner", "named"), [("ace", {"Ace"}), ("luck", set())])
def test_a_card_that_is_dealt_is_tested_by_the_luck_of_the_deal(winner, named):
    words = ("--set", f"winner={winner}", "--test-cards", "--games", 500, "--seed", 1)
    report = simulate_json(RIGGED, *words)
    assert {each["method"] for each in report["card_tests"]} == {"dealt"}
    assert set(verdicts(report)) == named


@pytest.mark.parametrize(("game", "actions"), [(MARKET, ["take"]), ("hearts", []), (RIGGED, [])])
def test_to_play_or_pass_a_card_is_not_to_take_it(game, actions):
    assert list(ways_to_take(tk.load(game))) == actions


def test_a_sweep_of_a_trait_changes_that_card_in_every_worker():
    words = ("--sweep", "card.dragon.might=9,100", "--games", 20, "--jobs", 2)
    report = simulate_json(MARKET, "--players", TRAINED, *words)
    usual, mighty = (each["seats"][0]["mean_score"] for each in report["sweep"])
    assert usual < 50 and mighty > 250 and report["house_rules"] == []


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("card.Dargon.might", "1", "did you mean 'Dragon'"),
        ("card.Dragon.mite", "1", "might"),
        ("card.Dragon.might", "lots", "takes a number"),
        ("card.Dragon.might", "nan", "takes a number"),
        ("card.Dragon", "1", "card.NAME.TRAIT"),
    ],
)
def test_a_sweep_of_no_such_trait_is_refused(key, value, cause):
    with pytest.raises(tk.BadInput, match=cause):
        edits_of(tk.load(MARKET), {key: value})


def test_a_report_warns_of_bots_that_are_no_better_than_random():
    text = " ".join(simulate(MARKET, "--games", 40, "--seed", 1).stdout.split())
    assert "Against random play, greedy wins" in text and "too weak to judge" in text
    assert "tablekit train" in text


def test_cards_are_tested_at_one_setting_by_one_bot():
    assert "--set" in run("simulate", MARKET, "--test-cards", "--sweep", "seats=2,3").stderr
    assert "same bot" in run("simulate", MARKET, "--test-cards", "--players", "easy,hard").stderr


def test_a_card_that_does_nothing_is_told_from_one_that_does():
    edits = CardEdits("river-market", {"Scholar": {"cards": 0}})
    game, effects = tk.load("river-market", house_rules=[edits]), {}
    for card in ("Scholar", "Courier", "Stall", "Tollkeeper"):
        match = Scenario(game, {"hand:0": [card, *["Penny"] * 4]}, rest="trash", turn=0).match
        since, before = match.log_length, true_counters(match)
        match.play(0, f"play {card}")
        effects[card] = had_effect(match, 0, since, before)
    assert [card for card, did in effects.items() if not did] == ["Scholar"]
