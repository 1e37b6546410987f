"""An evening of `serve --watch`, and its report."""

import json

import pytest

from tablekit.loading.scaffold import scaffold
from tests.driving import run
from tests.files.books import write
from tests.web.guests import Guest, Refused, party
from tests.web.servers import Command, until


def test_saved_changes_come_with_the_next_match_mistakes_are_shown_and_all_matches_count(tmp_path):
    def deck(*rows):
        write(rules.with_name("cards.xlsx"), [["Name", "Points"], ["Mud", 1], *rows])

    def heard(words, times=1):
        until(lambda: server.errors.count(words) == times)

    def match(card):
        ann.wait_for(lambda guest: guest.legal).play(f"show {card}")
        bo.look().play("take")

    cards = write(tmp_path / "cards.xlsx", [["Name", "Points"], ["Mud", 1], ["Gem", 5]])
    rules = scaffold("mine", tmp_path, cards)
    with Command(rules, "--watch", "--data", tmp_path / "data") as server:
        ann, bo = (Guest(server, server.code).ask("sit", name=name) for name in ("Ann", "Bo"))
        ann.ask("set_up", options={"dares": 1}).ask("start")
        deck(["Ruby", 9])
        rules.write_text(rules.read_text().replace("dares: int", "bluffs: int = 1\n    dares: int"))
        heard("game.py changed. The next match has the new version")
        assert ann.again().legal == ann.legal
        with pytest.raises(Refused):
            ann.play("show Ruby")
        match("Gem")

        deck(["Ruby", "#REF!"])
        heard("row 3: '#REF!' is a formula that failed")
        ann.wait_for(lambda guest: "formula that failed" in json.dumps(guest.table))
        assert "formula" not in json.dumps(bo.look().frames)
        ann.ask("start")
        match("Ruby")

        deck(["Pearl", 3])
        rules.write_text(rules.read_text() + "\n1 / 0\n")
        heard("ZeroDivisionError")
        changes = server.errors.count("changed.")
        rules.write_text(rules.read_text().replace("1 / 0", "").replace("dares", "nerves"))
        heard("changed.", changes + 1)
        ann.wait_for(lambda guest: "changed." in json.dumps(guest.table)).ask("start")
        match("Pearl")
        figures = json.loads(run("report", tmp_path / "data", "--json").stdout)
    assert [version["seats"][1]["mean_score"] for version in figures["versions"]] == [5, 9, 3]
    assert [each["move"] for each in figures["refused"]] == ["show Ruby"]


def test_take_backs_and_refusals_that_a_phone_showed_are_reported(serve, tmp_path):
    ann, bo = party(serve(), "goofspiel", 2)
    ann.ask("tried", move="9", reason="Not that one.").play("bid 1")
    ann.ask("take_back", turn=ann.match["turn"])
    while movers := [guest for guest in (ann, bo) if guest.look().legal]:
        movers[0].play(movers[0].legal[0])
    figures = json.loads(run("report", tmp_path / "data", "--json").stdout)
    assert (figures["games"], figures["taken_back"]) == (1, {"bid": 1})
    assert figures["refused"] == [{"reason": "Not that one", "times": 1, "move": "9"}]


def test_only_a_file_can_be_watched():
    assert "--watch needs a game's file" in run("serve", "hearts", "--watch").stderr
