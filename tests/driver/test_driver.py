"""One driver, so that a seed and its players give one match wherever it is played."""

import json
import pickle
from random import Random

import pytest

import tablekit
from tablekit.core.players import Player
from tablekit.driver.driver import Driver
from tablekit.terminal.session.session import Awaiting, Session
from tablekit.terminal.session.sitting import Sitting
from tests.driving import BUNDLED, run
from tests.web.guests import fetch, party
from tests.web.servers import in_thread

SEED = 11


def by_seat(history):
    return sorted(((seat, str(move)) for seat, move in history), key=lambda each: each[0])


def moves_in(save):
    return by_seat((line["seat"], line["move"]) for line in map(json.loads, save.splitlines()[1:]))


@pytest.mark.parametrize("name", ["goofspiel", "couch-skeletons", "compatibility", "hearts"])
def test_a_seed_gives_the_same_match_on_both_terminal_tables_and_on_the_server(name, tmp_path):
    game = tablekit.load(name, options=BUNDLED[name])
    players = [Player("Ann"), *[Player("Bot", "easy")] * (game.seats - 1)]
    screen, rng = Session(Sitting.begin(game, players, SEED)), Random(0)
    driver = screen.sitting.driver
    while screen.stage is not Awaiting.OVER:
        if screen.stage is Awaiting.TURN:
            screen.play(0, rng.choice(driver.match.legal_moves(0)))
        elif screen.stage is Awaiting.BOT:
            screen.play(seat := driver.bot_to_act(), driver.job(seat).detached()())
        else:
            screen.go_on()
    expected = by_seat(driver.match.history)
    own = [move for seat, move in expected if seat == 0]

    words = [f"--set={key}={value}" for key, value in BUNDLED[name].items()]
    words += ["--players", "Ann" + ",easy" * (game.seats - 1), "--seed", SEED]
    run("play", name, *words, "--save", tmp_path / "save", typed="\n".join(own) + "\n")
    assert moves_in((tmp_path / "save").read_text()) == expected

    with in_thread(tmp_path / "data") as site:
        (ann,) = party(site, name, 1, "easy", SEED, options=BUNDLED[name])
        for move in own:
            ann.wait_for(lambda guest: guest.legal).play(move)
        ann.wait_for(lambda guest: guest.match["result"])
        assert moves_in(fetch(site, f"api/tables/{ann.code}/saves/1").text) == expected
        ann.leave()


def test_a_bots_job_gives_the_same_move_after_it_has_been_pickled():
    driver = Driver(tablekit.load("hearts"), SEED, (Player("Bot", "easy"),) * 4)
    for _ in range(20):
        job = driver.job(seat := driver.bot_to_act())
        assert pickle.loads(pickle.dumps(job))() == job()
        driver.apply(seat, job())


def test_a_copy_of_a_driver_plays_on_alone():
    driver = Driver(tablekit.load("goofspiel"), SEED, best_of=3)
    twin = driver.copy()
    twin.apply(0, "bid 3")
    assert (driver.match.history, twin.match.history) == ((), ((0, "bid 3"),))
