"""`simulate` and `train` say when their bot is easily beaten."""

from pathlib import Path

import pytest

from tablekit.lab.simulation import rivals
from tests.driving import run_here
from tests.lab.trials import RIGGED

MARKET = Path(__file__).with_name("market.py")
TRAINED = f"trained:{Path(__file__).parents[1] / 'bots' / 'formats' / '1.bot'}"
OWN_BOTS = """

def keen(turn):
    return "take Dragon"


def modest(turn):
    return min(turn.moves, key=lambda move: move == "take Dragon")


@hookimpl
def tablekit_bots():
    return tk.Bots(own={"keen": keen, "modest": modest})
"""


@pytest.fixture
def market(tmp_path):
    (path := tmp_path / "market.py").write_text(MARKET.read_text() + OWN_BOTS)
    return path


def said(*words):
    done = run_here(*words, "--seed", 1, "--jobs", 1)
    assert done.returncode == 0, done.stderr
    return " ".join(done.stdout.split())


def test_card_tests_by_a_bot_that_the_games_own_beats_are_not_to_be_trusted(market):
    text = said("simulate", market, "--players", "modest", "--test-cards", "--games", 20)
    assert "It is beaten by the bot keen, which won" in text
    assert "The card tests cannot be trusted" in text and "too weak to judge" in text


def test_the_card_that_a_bot_overlooks_is_found_without_card_tests(market):
    market.write_text(market.read_text().replace('"keen": keen, ', ""))
    text = said("simulate", market, "--players", "modest,modest", "--games", 80)
    assert "It is beaten by itself with `Dragon` favoured" in text


def test_a_good_bot_is_tried_against_every_kind_of_rival_and_is_trusted(market):
    text = said("simulate", market, "--players", TRAINED, "--games", 40)
    rivals = text.partition("No rival clearly beat it:")[2]
    assert all(each in rivals for each in ("the bot modest", "the plain search", "favoured"))
    assert "beaten" not in text and "too weak" not in text


def test_the_search_finds_out_a_bot_that_no_other_rival_could(market):
    market.write_text(market.read_text().replace('"keen": keen, ', ""))
    text = said("simulate", market, "--players", "modest,modest", "--games", 8)
    assert "It is beaten by the plain search" in text


def test_a_report_says_when_the_search_would_take_too_long(monkeypatch):
    monkeypatch.setattr(rivals, "SEARCH_WORK", 1)
    assert "too long for a fair trial" in said("simulate", MARKET, "--games", 8)


def test_no_rival_is_found_better_in_a_game_of_pure_luck():
    assert "No rival clearly beat it" in said("simulate", RIGGED, "--games", 100)


def test_training_too_briefly_is_owned_up_to(market):
    assert "It is beaten by" in said("train", market, "--matches", 40)
