"""There is always a way back to a seat and always a host, and neither is open to a stranger."""

import json
import random

import pytest

from tablekit.web.limits import Rate
from tests.driving import run
from tests.web.guests import Guest, Refused, host_of, log_of, party, play_out, said, save_of
from tests.web.servers import Command, in_thread


def test_a_word_brings_a_seat_and_the_hosting_to_a_new_phone_again_and_again(site):
    (ann,) = party(site, "goofspiel", people=1)
    word = ann.play("bid 4").table["word"]
    for typed in (word, f" {word.upper().replace('-', ' ')}"):
        new = Guest(site, ann.code).ask("recover", word=typed)
        assert (new.table["seat"], new.table["is_host"], len(new.table["word"])) == (0, True, 9)
        assert (ann.look().scene["own"], ann.table["word"]) == (None, None)
        assert "used on another device" in ann.table["notice"]
        ann = new


def test_a_stranger_with_the_link_is_told_no_word_and_cannot_try_many(serve):
    ann, bo = party(site := serve(wrong_codes=Rate(2, 1e-6)), "goofspiel")
    stranger = Guest(site, ann.code)
    assert ann.table["word"] not in json.dumps(stranger.frames + bo.frames)
    for word, reason in [("", "not the word"), ("é", "not the word"), ("bamo", "too many")]:
        with pytest.raises(Refused, match=reason):
            stranger.ask("recover", word=word)
    ann.gone(stranger)
    bo.gone(stranger)
    (claim,) = stranger.ask("sit", name="Eve", seat=0).table["claims"]
    with pytest.raises(Refused, match="only the host"):
        stranger.ask("give", seat=0, claim=claim["claim"])
    assert stranger.scene["own"] is None


def test_the_link_that_the_server_prints_makes_a_host_who_can_take_their_seat_back(tmp_path):
    with Command("goofspiel", "--data", tmp_path) as server:
        ann, bo = (Guest(server, server.code).ask("sit", name=name) for name in ("Ann", "Bo"))
        new = Guest(server, server.code)
        ann.ask("start").gone(new)
        bo.gone(new)
        new.ask("sit", name="Ann").ask("recover", word=server.owners_word)
        assert (new.table["seat"], new.table["is_host"], len(new.legal)) == (0, True, 13)


def test_in_the_lobby_an_absent_players_name_asks_for_their_seat_and_a_player_may_allow_it(site):
    ann = host_of(site, "hearts").ask("sit", name="Ann")
    bo = Guest(site, ann.code).ask("sit", name="Bo")
    ann.gone(bo)
    new = Guest(site, ann.code).ask("sit", name="ann")
    assert new.table["seat"] is None
    bo.ask("give", seat=0, claim=bo.look().table["claims"][0]["claim"])
    assert (new.look().table["seat"], new.table["is_host"]) == (0, True)
    assert ann.again().table["notice"] == "Bo gave your seat to ann, on another device."


def test_a_claim_outlasts_its_connection_and_a_restart_and_a_refusal_is_told(tmp_path):
    with in_thread(tmp_path) as site:
        ann, bo = party(site, "goofspiel")
        bo.gone(ann)
        new = Guest(site, ann.code).ask("sit", name="Bo", seat=1)
    with in_thread(tmp_path, port=site.port):
        new = new.again()
        (claim,) = new.table["claims"]
        ann.again().ask("turn_down", claim=claim["claim"])
        assert (new.look().table["claims"], new.table["notice"]) == (
            [],
            "You were not given the seat.",
        )


def test_a_host_who_leaves_their_seat_to_a_bot_and_goes_can_be_replaced_at_once(site):
    ann, bo = party(site, "goofspiel")
    ann.ask("stand").gone(bo)
    assert bo.ask("become_host").table["is_host"]


def test_a_host_who_is_connected_is_replaced_only_after_a_nudge_that_they_do_not_answer(serve):
    ann, bo = party(serve(host_grace=0), "goofspiel")
    bo.ask("nudge")
    assert ann.look().table["notice"] == "Person 2 is waiting for you."
    assert ann.play("bid 1").table["notice"] == ""
    with pytest.raises(Refused, match="the host is here"):
        bo.ask("become_host")
    assert bo.ask("nudge").ask("become_host").table["is_host"]


def test_a_host_who_looks_at_a_bots_cards_from_another_tab_is_in_everyones_log(tmp_path):
    with in_thread(tmp_path) as site:
        ann, bo = party(site, "hearts", people=2, names=["Ann", "Bo"])
        name = ann.names[2]
        tab = Guest(site, ann.code).ask("sit", name=name, seat=2)
        ann.ask("give", seat=2, claim=tab.table["claims"][0]["claim"])
        tab.ask("stand")
        told = f"Ann gave {name}'s seat, and its cards, to {name} on another device"
        assert (said(bo).count(told), bo.table["notice"]) == (1, f"{told}.")
    with in_thread(tmp_path, port=site.port):
        assert told in said(bo.again())


def test_whoever_takes_over_from_a_bot_has_their_name_on_their_own_moves_alone(site, tmp_path):
    (ann,) = party(site, "goofspiel", people=1, names=["Ann"])
    bot = ann.names[1]
    ann.play("bid 1").wait_for(lambda guest: guest.match["revision"] == 3)
    bo = Guest(site, ann.code).ask("sit", name="Bo", seat=1)
    ann.ask("give", seat=1, claim=bo.table["claims"][0]["claim"])
    play_out([ann, bo], random.Random(1))
    titles = [line["columns"][1]["title"] for line in log_of(bo.again().frames) if line["columns"]]
    assert titles == [bot, *["Bo"] * 12]
    (tmp_path / "save").write_text(text := save_of(bo).text)
    header, *lines = map(json.loads, text.splitlines())
    assert header["players"][1] == {"name": "Bo", "bot": None}
    by = [line.get("by", {}).get("name") for line in lines if line["seat"] == 1]
    assert by == [bot, bot, *[None] * 11]
    replay = run("replay", tmp_path / "save", "--plain").stdout
    assert f"{bot} chose" in replay.partition("Move 4")[0]
    assert bot not in replay.partition("Move 7")[2]
