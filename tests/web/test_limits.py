"""Each limit refuses clearly, and no table can hold up another."""

import json
import random
import socket

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from tablekit.web.limits import Allowance, Rate, TooMuch
from tablekit.web.rooms import bot_workers
from tablekit.web.rooms.bot_process import framed
from tests.web.guests import Guest, Refused, fetch, host_of, party, play_out, said, socket_to
from tests.web.servers import until


def few(count):
    """So many, and no more for as long as a test can last."""
    return Rate(count, 1e-6)


def opening(site, **details):
    return fetch(site, "api/tables", "POST", json={"game": "hearts"}, **details)


def test_an_allowance_refills_at_its_rate_and_is_each_keys_own():
    now = [0.0]
    allowance = Allowance(Rate(3, 0.5), "enough", lambda: now[0])
    for moment, count in [(0, 3), (1.9, 0), (2, 1), (1_000, 3)]:
        now[0] = moment
        allowance.tidy()
        for _ in range(count):
            allowance.spend("one")
        with pytest.raises(TooMuch, match="enough"):
            allowance.spend("one")
        allowance.check("another")


def test_a_message_that_is_too_large_is_not_read(site):
    host = host_of(site, "hearts")
    host.send(type="sit", name="x" * 70_000)
    with pytest.raises(ConnectionClosed, match="1009"):
        host.answer()
    assert fetch(site, "api/tables", "POST", json={"game": "x" * 70_000}).status_code == 413


def test_too_many_messages_end_a_connection_and_not_the_seat(serve):
    host = host_of(serve(messages=few(5)), "hearts").ask("sit", name="Ann")
    with pytest.raises(Refused, match="too many messages"):
        host.look().look().look()
    assert host.frames[-1]["retry"]
    assert host.again().table["seat"] == 0


def test_too_many_connections_from_one_address_are_refused(serve):
    host = host_of(serve(connections=few(2)), "hearts").again()
    with pytest.raises(Refused, match="too many connections"):
        host.again()


def test_a_connection_that_never_says_hello_is_closed(serve):
    with socket_to(serve(greeting=0.01), "BCDFGH") as silent:
        assert "no hello came" in json.loads(silent.recv())["reason"]


def test_guessing_codes_bars_an_address_from_all_but_its_own_seats(serve):
    site = serve(wrong_codes=few(2))
    host = host_of(site, "hearts")
    with pytest.raises(Refused, match="there is no table with that code"):
        Guest(site, "AAAAAA")
    assert fetch(site, "api/tables/AAAAAA/qr.svg").status_code == 404
    for code in ("AAAAAA", host.code):
        assert fetch(site, f"api/tables/{code}/qr.svg").status_code == 429
        with pytest.raises(Refused, match="too many wrong codes"):
            Guest(site, code)
    assert host.again().table["is_host"]


def test_wrong_codes_do_not_keep_a_seated_players_pictures_and_saves_from_them(serve):
    site = serve(wrong_codes=few(1))
    guests = party(site, "goofspiel")
    play_out(guests, random.Random(1))
    assert [fetch(site, "api/tables/AAAAAA/qr.svg").status_code for _ in range(2)] == [404, 429]
    drawing = f"drawings/{guests[0].game['looks']['back']}"
    for route in ("saves/1", drawing):
        assert fetch(site, f"api/tables/{guests[0].code}/{route}").status_code == 200


@pytest.mark.parametrize(("is_proxied", "second"), [(True, 201), (False, 429)])
def test_a_forwarded_address_is_believed_only_behind_a_proxy(serve, is_proxied, second):
    site = serve(openings=few(1), is_proxied=is_proxied)
    asked = [opening(site, headers={"X-Forwarded-For": f"192.0.2.{n}"}) for n in (1, 2, 1)]
    assert [response.status_code for response in asked] == [201, second, 429]
    assert "too many tables" in asked[-1].json()["reason"]


def test_a_flood_of_tables_keeps_nobody_out_and_pushes_out_no_match_and_no_lobby_in_use(serve):
    site = serve(tables_stored=2)
    played, waiting = party(site, "goofspiel"), host_of(site, "hearts")
    for guest in played:
        guest.leave()
    until(lambda: site.registry.rooms[played[0].code].is_unattended)
    del site.registry.rooms[played[0].code]
    flood = [opening(site).json()["code"] for _ in range(4)]
    codes = [played[0].code, waiting.code, *flood]
    found = [fetch(site, f"api/tables/{code}/matches").status_code for code in codes]
    assert found == [200, 200, 404, 404, 200, 200]


def test_only_so_many_tables_are_in_use_and_an_empty_one_makes_way(serve):
    site = serve(tables_in_use=1)
    host = host_of(site, "hearts")
    assert "1 tables in use" in opening(site).json()["reason"]
    host.leave()
    until(lambda: site.registry.rooms[host.code].is_unattended)
    assert [host_of(site, "hearts").code] == list(site.registry.rooms)


def test_a_crowd_of_spectators_is_limited_and_never_keeps_a_player_out(serve):
    ann, _ = party(serve(spectators=1, tabs=2), "goofspiel")
    Guest(ann.site, ann.code)
    with pytest.raises(Refused, match="1 spectators"):
        Guest(ann.site, ann.code)
    assert ann.again().legal
    with pytest.raises(Refused, match="open 2 times"):
        ann.again()


def test_a_match_and_a_table_cannot_grow_for_ever(serve):
    ann, bo = party(serve(moves=1, matches=1), "trouble")
    ann.play("wait")
    with pytest.raises(Refused, match="at most 1 moves"):
        bo.look().play("wait")
    with pytest.raises(Refused, match="at most 1 matches"):
        ann.ask("lobby").ask("start")


def test_an_idle_table_leaves_memory_and_comes_back_whole(serve):
    site = serve(idle=0.02)
    (ann, bo), busy = party(site, "goofspiel"), host_of(site, "hearts")
    ann.play("bid 4").leave()
    bo.leave()
    until(lambda: list(site.registry.rooms) == [busy.code])
    assert ann.again().taken == ["bid 4"]


def test_bots_do_not_play_to_an_empty_room(serve):
    site = serve(idle=0.02)
    host = host_of(site, "trouble")
    host.ask("give", seat=0, bot="steady").ask("give", seat=1, bot="steady").ask("start")
    host.wait_for(lambda guest: guest.match["revision"] > 2).leave()
    until(lambda: not site.registry.rooms)
    assert host.again().table["fault"] == ""


def test_a_browser_cannot_ask_for_a_bot_of_any_effort_it_likes(site):
    with pytest.raises(Refused, match="there is no bot 'search:100000'"):
        host_of(site, "hearts").ask("give", seat=1, bot="search:100000")


def test_a_thinking_bot_holds_up_neither_people_nor_bots_at_another_table(serve, home):
    site = serve()
    (ann,) = party(site, "trouble", people=1, bot="ponder")
    ann.play("wait")
    until(lambda: list(home.glob("*.thinking")))
    (bo,) = party(site, "goofspiel", people=1)
    bo.play("bid 1").wait_for(lambda guest: guest.match["revision"] >= 2)
    assert ann.look().match["revision"] == 1
    next(home.glob("*.thinking")).unlink()
    ann.wait_for(lambda guest: guest.match["revision"] == 2)


def test_a_bot_that_thinks_too_long_is_stopped_and_the_match_goes_on(serve, home, caplog):
    site = serve(thinking=0.5)
    (ann,) = party(site, "trouble", people=1, bot="steady")
    ann.play("wait").wait_for(lambda guest: guest.legal)
    ann.ask("give", seat=1, bot="ponder").play("wait")
    ann.wait_for(lambda guest: guest.match["revision"] > 3 or guest.table["fault"])
    assert "at random for the bot ponder: it took over 0.5 seconds" in caplog.text
    until(lambda: not any(psutil.pid_exists(int(note.stem)) for note in home.glob("*.thinking")))


def test_a_bot_that_raises_is_reported_and_played_for(site, caplog, monkeypatch):
    monkeypatch.setattr("tablekit.web.rooms.bot_turns._any_move", lambda match, seat: "wait")
    (ann,) = party(site, "trouble", people=1, bot="broken")
    ann.play("wait").wait_for(lambda guest: guest.match["revision"] > 1 or guest.table["fault"])
    assert "ZeroDivisionError" in caplog.text
    assert "A bot failed, so Bot's move was made at random" in said(ann)


def test_a_game_that_raises_for_a_bot_stops_only_its_own_table_until_the_host_acts(site):
    (ann,), (bo, _) = party(site, "trouble", people=1, bot="bomber"), party(site, "trouble")
    ann.play("wait").wait_for(lambda guest: guest.table["fault"])
    assert bo.play("wait").table["fault"] == ""
    ann.ask("give", seat=1, bot="steady").wait_for(lambda guest: guest.legal)
    assert ann.table["fault"] == ""


def stalled(site):
    """Two at a game with large frames. The second has stopped reading, as a lost phone does."""
    bulky = [f"{number} " + "long " * 18 + "name" for number in range(400)]
    ann, bo = party(site, "compatibility", seats=2, options={"pictures": bulky})
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4_096)
    narrow.connect(("127.0.0.1", site.port))
    slow = Guest(site, bo.code, bo.token, protocol=1, sock=narrow, max_queue=1)
    bo.leave()
    for _ in range(40):
        ann.play(ann.legal[0]).ask("take_back", turn=ann.match["turn"])
    return ann, slow


def test_a_client_that_stops_reading_holds_up_nobody_and_is_owed_no_backlog(site):
    _, slow = stalled(site)
    slow.wait_for(lambda guest: guest.match["revision"] == 80)
    assert sum(frame["type"] == "match" for frame in slow.frames) < 60


def test_a_client_that_never_reads_again_counts_as_away(serve):
    ann, _ = stalled(serve(sending=3))
    ann.wait_for(lambda guest: not guest.table["seats"][1]["here"])
    assert ann.ask("give", seat=1, bot="random").table["seats"][1]["bot"] == "random"


def test_a_bots_process_is_sent_only_the_moves_that_it_has_not_had(serve, monkeypatch):
    errands = []
    monkeypatch.setattr(bot_workers, "framed", lambda each: errands.append(each) or framed(each))
    (ann,) = party(serve(), "trouble", people=1, bot="steady")
    for _ in range(3):
        ann.play("wait").wait_for(lambda guest: guest.legal)
    assert [bool(each.opening) for each in errands] == [True, False, False]
    assert [len(each.steps) for each in errands] == [1, 2, 2]


def test_each_host_hears_that_bots_will_guess_at_strange_topics(serve, tmp_path, monkeypatch):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError")
    monkeypatch.syspath_prepend(tmp_path)  # The bots' processes get the same path.
    site = serve(bot_workers=1)
    for topic in ("Zwölfkämpfer", "Xqzzy vrrk"):
        (ann,) = party(site, "compatibility", 1, "associate", seats=2, options={"topics": [topic]})
        assert "mostly guess" in ann.wait_for(lambda guest: guest.table["notice"]).table["notice"]
