"""`tablekit serve`, as it is typed."""

import signal
import socket
import sys
from types import SimpleNamespace

import psutil
import pytest
import segno
from PIL import Image

import tablekit
from tablekit.web import addresses
from tests.driving import run
from tests.toys import TOYS
from tests.web.guests import Guest, drawings_in_hand, fetch
from tests.web.servers import PATIENCE, Command, until


def test_it_listens_on_loopback_offers_every_game_and_prints_a_qr_code_of_its_address(home):
    with Command() as server:
        assert server.link == f"http://127.0.0.1:{server.port}/"
        offered = [game["name"] for game in fetch(server, "api/games").json()]
    assert offered == [game.name for game in tablekit.games()]
    assert "add --lan" in server.printed
    assert (home / "server" / "tables.sqlite3").exists()
    drawn = [line for line in server.printed.splitlines() if "█" in line]
    dark = [[int(c in half) for c in line] for line in drawn for half in ("▄ ", "▀ ")]
    assert dark[:-1] == [list(row) for row in segno.make_qr(server.link).matrix_iter(border=2)]


def test_with_a_game_it_opens_a_table_whose_host_is_the_first_to_sit_and_keeps_it(tmp_path):
    flags = ("--players", "Ann,greedy", "--seed", 7, "--set", "highest=6", "--with", "bone-toss")
    with Command("couch-skeletons", *flags, "--data", tmp_path) as server:
        assert [game["name"] for game in fetch(server, "api/games").json()] == ["couch-skeletons"]
        ann = Guest(server, server.code).ask("sit", name="ann").ask("start")
        assert [seat["bot"] for seat in ann.table["seats"]] == [None, "greedy"]
        same = tablekit.load("couch-skeletons", 2, {"highest": 6}, ["bone-toss"]).start(7)
        first = next(frame for frame in ann.frames if frame["type"] == "match")
        (hand,) = (a for a in first["moments"][0]["scene"]["own"]["areas"] if a["name"] == "hand")
        dealt = sorted(card.name for card in same.view(0).zones["hand:0"])
        assert [card["name"] for card in hand["stacks"][0]["cards"]] == dealt
        server.kill()
        server.start()
        assert (server.code, ann.again().table["seat"]) == (ann.code, 0)


def test_ones_own_game_is_served_from_its_file_and_its_bots_die_with_the_server(tmp_path):
    with Command(TOYS["auction"], "--players", "Ann,random", "--data", tmp_path) as server:
        ann = Guest(server, server.code).ask("sit", name="Ann").ask("start")
        ann.wait_for(lambda guest: guest.match["revision"] == 1)
        workers = psutil.Process(server.process.pid).children(recursive=True)
        assert (len(workers) > 1, server.errors) == (True, "")
    until(lambda: not any(map(is_alive, workers)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_photos_from_the_command_line_are_still_shown_after_a_restart(tmp_path):
    for name in "abcde":
        Image.new("RGBA", (9, 9)).save(tmp_path / f"{name}.png")
    words = ("--seats", 2, "--players", "Ann,Bo", "--set", f"pictures={tmp_path}")
    with Command("compatibility", *words) as server:
        ann = Guest(server, server.code).ask("sit", name="Ann").ask("start")
        server.kill()
        server.start()
        assert "data:image/" in drawings_in_hand(ann.again())[0]


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process")
def test_ctrl_c_stops_it_quietly_with_people_at_the_table():
    with Command("hearts") as server:
        Guest(server, server.code).ask("sit", name="Ann")
        server.process.send_signal(signal.SIGINT)
        assert (server.process.wait(PATIENCE), server.errors) == (0, "")
        assert "Stopped" in server.process.stdout.read()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["herts"], "did you mean 'hearts'"),
        (["hearts", "--set", "hand=1"], "did you mean 'hands'"),
        (["--seats", "4"], "need a GAME"),
        (["--lan", "--host", "127.0.0.1"], "not both"),
        (["--port", "70000"], "--port"),
        (["--url", "cards.test"], "--url takes an address like"),
        (["hearts", "--seed", 2**300], "at most 256 bits"),
        (["--port", "0", "--data", __file__], "that is a file"),
        (["--port", "0", "--data", f"{__file__}/tables"], "cannot keep tables in"),
    ],
)
def test_bad_input_gets_a_line_that_names_the_cause(words, cause):
    done = run("serve", *words)
    assert (done.returncode, cause in done.stderr, done.stderr.count("\n")) == (2, True, 1)


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("serve", "--port", port)
    assert (done.returncode, f"port {port} is in use" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("interfaces", "expected"),
    [
        ({"docker0": "172.17.0.1", "wlan0": "192.168.1.20"}, ["192.168.1.20", "172.17.0.1"]),
        ({"utun3": "10.8.0.2", "en0": "198.51.100.7"}, ["198.51.100.7", "10.8.0.2"]),
        ({"vEthernet (WSL)": "172.20.0.1", "Wi-Fi": "10.0.0.5"}, ["10.0.0.5", "172.20.0.1"]),
        ({"eth0": "169.254.3.3", "wlan0": "10.0.0.5"}, ["10.0.0.5", "169.254.3.3"]),
        ({"unplugged": "192.168.0.2", "wlan0": "10.0.0.5", "eth1": "fe80::1"}, ["10.0.0.5"]),
        ({}, ["127.0.0.1"]),
    ],
)
def test_the_address_for_phones_is_the_likeliest_interfaces(monkeypatch, interfaces, expected):
    def listed(address):
        family = socket.AF_INET6 if ":" in address else socket.AF_INET
        return [SimpleNamespace(family=family, address=address, ptp=None)]

    found = {name: listed(address) for name, address in {"lo": "127.0.0.1", **interfaces}.items()}
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in found}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(socket, "socket", None)  # Nothing may be contacted.
    assert addresses.urls_of("0.0.0.0", 80) == [f"http://{each}:80/" for each in expected]
